// The loader tree or the bundle wiring, if the page has one. No line moves when one is chosen.
const lines = all(".line");
const wires = all(".wiring path").map((path) => ({ path, user: lines[path.dataset.start], provider: lines[path.dataset.end] }));
const [pictureFold, chosenPanel, namedPanel] = ["picture", "chosen", "named"].map((id) => document.getElementById(id));
const MOST_NAMES = 12;

const labelOf = (line) => line.querySelector(".label").textContent;
const linesNamed = (words) => (words.length ? lines.filter((line) => hasAll(labelOf(line).toLowerCase(), words)) : []);

function showNames(list, names) {
  list.replaceChildren(...names.map((name) => create("li", name)));
  const redraw = () => showFirst(list, [...list.children], MOST_NAMES, redraw);
  shownWhole.delete(list);
  shownIn.delete(list);
  redraw();
}

// Among hundreds of bundles most wires lead off the screen, so their other ends are also listed.
function drawWires(chosen) {
  for (const { path, user, provider } of wires) path.toggleAttribute("hidden", !!chosen && user !== chosen && provider !== chosen);
  for (const [role, near, far] of [["uses", "user", "provider"], ["used", "provider", "user"]]) {
    const own = wires.filter((wire) => wire[near] === chosen);
    for (const each of all(`.picture .${role}`)) each.classList.remove(role);
    for (const wire of own) for (const each of [wire.path, wire[far]]) each.classList.add(role);
    const names = own.map((wire) => labelOf(wire[far]) + (wire.path.matches(".unmet") ? " (not wired)" : ""));
    showNames(document.getElementById(role), names.length ? names : ["no bundle"]);
  }
}

function scrollListTo(line) {
  const list = line.closest(".picture");
  const [inner, outer] = [line.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.bottom <= outer.top || inner.top >= outer.bottom) list.scrollTop += inner.top - outer.top - outer.height / 2;
}

function drawChosen(unit) {
  const chosen = lines.find((line) => line.dataset.unit === unit);
  if (chosen === lines.find((line) => line.matches("[aria-pressed=true]"))) return;
  for (const line of lines) line.setAttribute("aria-pressed", line === chosen);
  if (pictureFold.querySelector(".wiring")) drawWires(chosen);
  chosenPanel.hidden = !chosen;
  if (!chosen) return;
  chosenPanel.querySelector("h2").textContent = labelOf(chosen);
  pictureFold.open = true;
  makeTabStop(chosen);
  scrollListTo(chosen);
}

// A button for each line that a search names, whether or not it has findings.
function drawNamed(words, choose) {
  const named = linesNamed(words).map((line) => {
    const button = create("button", labelOf(line));
    button.addEventListener("click", () => choose(line));
    return button;
  });
  namedPanel.hidden = !named.length;
  showNames(namedPanel.querySelector("ul"), named);
}

function makeTabStop(line) {
  for (const each of lines) each.tabIndex = each === line ? 0 : -1;
}

lines.forEach((line, index) => {
  line.addEventListener("keydown", (event) => {
    const to = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: lines.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const next = lines[to] ?? line;
    makeTabStop(next);
    next.focus();
  });
});

// Where the picture is above the problems and not beside them, it starts folded so that they lead.
if (pictureFold && getComputedStyle(pictureFold.parentElement).position !== "sticky") pictureFold.open = false;
