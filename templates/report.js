// What the reader can do: choose a cell, search, narrow the picture, and turn to the code.

let lineage = null;
let pictureScroll = 0;

const cellAt = (element) => cells[element.closest?.("[data-cell]")?.dataset.cell];
const rowOf = (cell) => drawn.rows.find((row) => row.cell === cell && row.element.dataset.cell)?.element;

function light(element, strength) {
  if (strength) element.dataset.light = strength;
  else if (element.dataset.light) delete element.dataset.light;
}

function lightUp() {
  document.body.classList.toggle("lit", lineage !== null);
  for (const { cell, element } of drawn.rows) {
    light(element, lineage && lightOfCell(lineage, cell));
    if (cell === lineage?.cell) element.setAttribute("aria-selected", true);
    else element.removeAttribute("aria-selected");
  }
  for (const { from, to, uses, element } of drawn.wires) {
    light(element, lineage && lightOfLink(lineage, from, to, uses));
    if (element.dataset.light) element.parentNode.append(element);
  }
  for (const { panel, element } of graphPorts) {
    const lights = lineage ? panel.cells.map((cell) => lightOfCell(lineage, cell)) : [];
    light(element, lights.includes("direct") ? "direct" : lights.includes("indirect") && "indirect");
  }
}

// A search keeps the columns that match, and those that their lines lead to.
function wantedCells() {
  const word = byId("search").value.trim().toLowerCase();
  if (word) {
    const found = cells.filter(
      (cell) => cell.kind === "column" && `${fullName(cell)} ${cell.formula ?? ""}`.toLowerCase().includes(word),
    );
    const neighbours = (cell) =>
      [...cell.sources, ...cell.targets]
        .map((link) => link.cell)
        .filter((other) => other.panel.box === cell.panel.box && other.kind === "column");
    const wanted = new Set([...found, ...found.flatMap(neighbours)]);
    return (cell) => wanted.has(cell);
  }
  return lineage && byId("narrow").checked ? (cell) => lightOfCell(lineage, cell) !== "" : null;
}

function summary(boxCount) {
  if (boxCount === 0) return byId("search").value ? "No column matches." : "This job has no flows.";
  const count = (section) => job.boxes.filter((box) => box.kind !== "params" && sectionOf(box) === section).length;
  const unused = cells.filter((cell) => cell.unused && isLeaf(cell)).length;
  return [
    counted(count("inputs"), "input"),
    counted(count("mappings"), "operation"),
    counted(count("outputs"), "output"),
    unused > 0 && counted(unused, "unused input column"),
    job.counts && (job.counts.failed ? "row counts from a run that failed" : "row counts from one run"),
    `mapc ${job.version}`,
  ]
    .filter(Boolean)
    .join("  ·  ");
}

// The row that has the focus keeps it, and its place on the screen.
function redraw() {
  const focused = cellAt(document.activeElement);
  const anchor = focused ?? lineage?.cell;
  const top = rowOf(anchor)?.getBoundingClientRect().top;
  byId("flows").hidden = byId("search").value.trim() !== "" || graphPorts.length === 0;
  byId("summary").textContent = summary(drawBoxes(wantedCells()));
  lightUp();
  if (top !== undefined && rowOf(anchor)) scrollBy(0, rowOf(anchor).getBoundingClientRect().top - top);
  if (focused) focusRow(rowOf(focused));
}

function choose(cell) {
  lineage = cell ? lineageOf(cell) : null;
  byId("details").hidden = !cell;
  if (cell) drawDetails(lineage);
  history.replaceState(null, "", cell ? `#cell-${cell.id}` : "#");
  if (byId("narrow").checked) redraw();
  else lightUp();
}

function focusRow(row) {
  if (!row) return;
  row.parentNode.querySelector('[tabindex="0"]').tabIndex = -1;
  row.tabIndex = 0;
  row.focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
}

function showAll() {
  byId("search").value = "";
  byId("narrow").checked = false;
  redraw();
}

function showView(view) {
  if (!byId("picture").hidden) pictureScroll = scrollY;
  for (const name of ["picture", "code"]) {
    byId(name).hidden = name !== view;
    byId(`show-${name}`).setAttribute("aria-pressed", name === view);
  }
  document.body.classList.toggle("reading", view === "code");
  if (view === "code") drawCode();
  else scrollTo(0, pictureScroll);
}

function showCode(place) {
  showView("code");
  markPlace(place);
  byId("job").focus();
}

// A line may pass through a column that a wide sort or union does not show.
function nextAlongLine(cell, direction) {
  const links = cell[direction].filter((link) => link.cell.panel !== cell.panel || cell.panel.kind === "variables");
  const next = (links.find((link) => isDirect(link.uses)) ?? links[0])?.cell;
  return next && (rowOf(next) ?? (wantedCells() ? undefined : nextAlongLine(next, direction)));
}

function rowAfterKey(row, key) {
  const rows = [...row.parentNode.children];
  const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -20, PageDown: 20, Home: -rows.length, End: rows.length };
  if (key in steps) return rows[Math.max(0, Math.min(rows.length - 1, rows.indexOf(row) + steps[key]))];
  const direction = { ArrowLeft: "sources", ArrowRight: "targets" }[key];
  return direction && (nextAlongLine(cellAt(row), direction) ?? row);
}

function backOut() {
  if (byId("picture").hidden) {
    showView("picture");
    focusRow(rowOf(lineage?.cell));
  } else if (byId("search").value) {
    byId("search").value = "";
    redraw();
  } else {
    choose(null);
  }
}

// Says whether the key meant something.
function press(key, target) {
  const cell = cellAt(target);
  const next = cell && rowAfterKey(target, key);
  const subject = cell ?? lineage?.cell;
  if (key === "Escape") backOut();
  else if (target === byId("search") && key === "Enter") focusRow(document.querySelector(".row:not(.clause)"));
  else if (target.matches("select, #search")) return false;
  else if (next) focusRow(next);
  else if (cell && (key === "Enter" || key === " ")) choose(cell);
  else if (key === "/") byId("search").focus();
  else if (key.toLowerCase() === "l") byId("narrow").click();
  else if (key.toLowerCase() === "c" && subject?.at) showCode(subject.at.join(" "));
  else return false;
  return true;
}

function showBox(anchor) {
  showView("picture");
  if (!byId(anchor)) showAll();
  byId(anchor)?.scrollIntoView();
  byId(anchor)?.focus({ preventScroll: true });
}

function showCell(cell) {
  choose(cell);
  if (!rowOf(cell)) showAll();
  rowOf(cell)?.scrollIntoView({ block: "center" });
  focusRow(rowOf(cell));
}

function click(event) {
  const { target } = event;
  const cell = cellAt(target);
  if (cell) {
    focusRow(target.closest("[data-cell]"));
    choose(cell === lineage?.cell ? null : cell);
  } else if (target.dataset.goal) {
    showCell(cells[target.dataset.goal]);
  } else if (target.dataset.place) {
    showCode(target.dataset.place);
  } else if (target.id === "close") {
    choose(null);
  } else if (target.closest(".node")) {
    event.preventDefault();
    showBox(target.closest(".node").getAttribute("href").slice(1));
  }
}

function fillJumpList() {
  const option = (box) => html("option", { value: box.anchor }, `${box.kind} ${box.name}`);
  const group = (section) =>
    html(
      "optgroup",
      { label: section },
      job.boxes
        .slice(1)
        .filter((box) => sectionOf(box) === section)
        .map(option),
    );
  byId("jump").append(
    html("option", { value: "" }, "Go to…"),
    html("option", { value: "flows" }, "flows"),
    ...["mappings", "inputs", "outputs"].map(group),
  );
}

document.title = `${job.name} - mapc report`;
byId("name").textContent = job.name;
fillJumpList();
drawGraphs();
redraw();
watchListing("job");
watchListing("c");

document.addEventListener("click", click);
document.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey && press(event.key, event.target)) event.preventDefault();
});
byId("show-picture").addEventListener("click", () => showView("picture"));
byId("show-code").addEventListener("click", () => showView("code"));
byId("narrow").addEventListener("change", redraw);
byId("search").addEventListener("input", () => {
  showView("picture");
  redraw();
  scrollTo(0, 0);
});
byId("jump").addEventListener("change", ({ target }) => {
  showBox(target.value);
  target.value = "";
});
addEventListener("beforeprint", drawJob);
addEventListener("beforeprint", drawSheets);
addEventListener("afterprint", removeSheets);

const linkedCell = cells[/^#cell-(\d+)$/.exec(location.hash)?.[1]];
if (linkedCell) showCell(linkedCell);
