// The loader tree or the bundle wiring, if the page has one.
const lines = all(".line");
const wires = all(".wiring path").map((path) => ({ path, start: +path.dataset.start, end: +path.dataset.end }));

// Among hundreds of bundles, one's neighbours fit on a screen only if the others make way.
function drawWiring(svg, chosen) {
  const own = ({ start, end }) => chosen < 0 || start === chosen || end === chosen;
  const near = new Set([chosen, ...wires.filter(own).flatMap(({ start, end }) => [start, end])]);
  const shown = [...lines.keys()].filter((index) => chosen < 0 || near.has(index));
  const rows = new Map(shown.map((index, row) => [index, row]));
  const margin = svg.viewBox.baseVal.width;
  lines.forEach((line, index) => (line.hidden = !rows.has(index)));
  for (const wire of wires) {
    wire.path.toggleAttribute("hidden", !own(wire));
    if (!own(wire)) continue;
    const height = rows.get(wire.start) - rows.get(wire.end);
    const width = (margin * Math.abs(height)) / (Math.abs(height) + 8);
    wire.path.setAttribute("transform", `matrix(${width} 0 0 ${height} ${margin} ${rows.get(wire.end)})`);
    wire.path.classList.toggle("uses", wire.start === chosen);
    wire.path.classList.toggle("used", wire.end === chosen);
  }
  svg.viewBox.baseVal.height = rows.size;
}

function drawPicture(unit) {
  const chosen = lines.findIndex((line) => line.dataset.unit === unit);
  const svg = document.querySelector(".wiring svg");
  for (const line of lines) line.setAttribute("aria-pressed", line.dataset.unit === unit);
  if (svg) drawWiring(svg, chosen);
  if (chosen >= 0) makeTabStop(lines[chosen]);
}

function makeTabStop(line) {
  for (const each of lines) each.tabIndex = each === line ? 0 : -1;
}

for (const line of lines) {
  line.addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const shown = all(".line:not([hidden])");
    const next = shown[shown.indexOf(line) + by] ?? line;
    makeTabStop(next);
    next.focus();
  });
}
