// The style and the script of every web page.
#pragma once

#include <string_view>

namespace ks {

/// A chart's mark has a colour for each theme, in --l and --d. Paper is light.
inline constexpr std::string_view webStyle = R"css(
:root { color-scheme: light; --base: #fff; --text: #1b2028; --muted: #5b6472; --rule: #dfe2e7; --tint: #f4f5f7; --accent: #1b64ce }
.ink { color: var(--l) }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --base: #181b20; --text: #e3e7ed; --muted: #9ea7b4; --rule: #30353e; --tint: #21252c; --accent: #6caeff }
  .ink { color: var(--d) }
}
body { max-width: 66rem; margin: 2rem auto; padding: 0 1.25rem; background: var(--base); color: var(--text);
  font: 15px/1.5 system-ui, Roboto, sans-serif; overflow-wrap: break-word }
h1, h2, h3 { line-height: 1.25; font-weight: 600; break-after: avoid }
h1 { font-size: 1.7rem } h2 { font-size: 1.25rem; margin-top: 2.2rem } h3 { font-size: 1rem; margin-top: 1.6rem }
p { margin: .5rem 0 }
.answer { margin: 0; padding: .35rem .9rem; border-left: 3px solid var(--accent); background: var(--tint); font-size: 1.05rem }
.note, figcaption, footer, dt { color: var(--muted) }
.note, figcaption, footer { font-size: .87rem }
footer { margin-top: 2.5rem; padding-top: .6rem; border-top: 1px solid var(--rule) }
.table { overflow: auto; max-height: 36rem; margin: .8rem 0 .4rem }
table { border-collapse: collapse; min-width: 60%; font-size: .87rem; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .6rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top }
th { position: sticky; top: 0; background: var(--base); vertical-align: bottom }
th button { all: unset; cursor: pointer } th button:focus-visible { outline: 2px solid var(--accent) }
th[aria-sort=ascending] button::after { content: " ▲" } th[aria-sort=descending] button::after { content: " ▼" }
tbody tr:hover { background: var(--tint) }
.number { text-align: right } td.number, td.date { white-space: nowrap }
td.hash, pre { font-family: ui-monospace, monospace; font-size: .8rem }
pre { padding: .7rem; background: var(--tint); white-space: pre-wrap }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .1rem 1.2rem; font-size: .92rem } dd { margin: 0 }
figure { margin: 1.2rem 0; max-width: 56rem; break-inside: avoid }
svg { font-size: 12.5px } svg.chart { width: 100%; height: auto }
svg text { fill: var(--muted) } svg .grid { stroke: var(--rule); fill: none }
svg text.caption { fill: var(--text); stroke: var(--base); stroke-width: 3px; paint-order: stroke; pointer-events: none }
svg .point:hover { stroke: var(--text); stroke-width: 2px }
.legend { display: flex; flex-wrap: wrap; gap: 0 1rem; font-size: .87rem } .legend svg { vertical-align: middle }
@media print {
  body { max-width: none; margin: 0; font-size: 10pt } :root { font-size: 13px }
  .table { overflow: visible; max-height: none } table { font-size: 7.5pt } th { position: static }
  th, td { padding: .15rem .3rem } td.hash { overflow-wrap: anywhere; min-width: 12ch; font-size: 6.5pt } tr { break-inside: avoid }
}
)css";

/// A cell's data-order is its place when its column ascends. Cells without one stay last.
inline constexpr std::string_view webScript = R"js(
for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const body = heading.closest("table").tBodies[0];
    const place = row => sign * (row.cells[heading.cellIndex].dataset.order ?? sign * 1e15);
    const sorted = [...body.rows].sort((a, b) => place(a) - place(b));
    body.replaceChildren();
    for (const row of sorted) body.append(row);
  });
}
)js";

} // namespace ks
