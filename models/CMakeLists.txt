foreach(folder base hardware notes catalog/records catalog serving trials limits formats search library reports reports/sheets
        online session items)
    add_subdirectory(${folder})
endforeach()
