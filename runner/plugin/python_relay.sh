#!/bin/sh
# Stands first on sol-execbench's PATH as `python`, by which name it starts its compiler and its driver. It
# holds their output back until they end. This passes that on as it comes, and lets a later call reuse the build.
job=${0%/bin/python}
case $1 in
build_ext.py)
    [ ! -e "$job/staged/benchmark_kernel.so" ] || exec cp "$job/staged/benchmark_kernel.so" .
    ;;
eval_driver.py)
    if [ ! -d "$job/staged" ]; then
        cp -R . "$job/staged"
        { grep -shE '\.(entry|maxntid|reqntid) ' ./*.ptx; printf '\n#kernelscope built\n'; } >"$job/relay"
    fi
    [ ! -e "$job/only-build" ] || exit 0
    ;;
*) exec "$KERNELSCOPE_PYTHON" "$@" ;;
esac
mkfifo "$job/pipe.$$" || exit
tee "$job/relay" <"$job/pipe.$$" &
passing=$!
# After a time-out, a compiler that lives on would keep the pipe, and so the job, open.
[ "$1" != build_ext.py ] || (while kill -0 $$; do sleep 1; done; sleep 1; kill $passing) >/dev/null 2>&1 &
# In this very process, which is the one that a time-out kills.
exec "$KERNELSCOPE_PYTHON" "$@" >"$job/pipe.$$"
