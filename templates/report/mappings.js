// Each operation as tMap draws it, and the tables of inputs and outputs. Rows have fixed heights and columns
// are placed in percent, so the lines need no measuring and hold at any width and on paper.

const HEIGHT = { head: 30, row: 22, longRow: 38, border: 1, gap: 14, detours: 40, sheet: 760 };
const PLACES = {
  plain: { left: [4, 34], right: [52, 100] },
  withVariables: { left: [3, 24], middle: [32, 57], right: [65, 100] },
};
const PASSING_KINDS = ["sort", "distinct", "limit", "filter", "union"];
const ONE_LINE = { clause: { left: 36, right: 64 }, formula: { middle: 28, right: 38 } }; // characters, about
const MANY_COLUMNS = 12;
const MANY_WIRES = 120;

// What is on the page now: { cell, element } and { from, to, uses, element }.
const drawn = { rows: [], wires: [] };

const sideOf = (panel) =>
  isTaken(panel) || panel.kind === "params" ? "left" : panel.kind === "variables" ? "middle" : "right";
const ownSources = (cell) => cell.sources.filter((source) => source.cell.panel !== cell.panel);
const isLong = (cell) =>
  cell.kind === "column"
    ? cell.formula?.length > ONE_LINE.formula[sideOf(cell.panel)] && !cell.panel.box.endpoint
    : cell.name.length > ONE_LINE.clause[sideOf(cell.panel)];
const isIdle = (cell) => isTaken(cell.panel) && isLeaf(cell) && cell.targets.length === 0;
const rowHeight = (cell) => (isLong(cell) ? HEIGHT.longRow : HEIGHT.row);

function formulaOf(cell) {
  if (cell.formula === "{...}") return "";
  const sources = cell.sources.filter((source) => isDirect(source.uses));
  return cell.formula ?? cell.reference ?? sources.map((source) => fullName(source.cell)).join("  |  ");
}

function isUnused(cell) {
  return (
    isLeaf(cell) && (cell.unused || (isTaken(cell.panel) && ownSources(cell).some((source) => source.cell.unused)))
  );
}

function columnContents(cell, showsFormula) {
  const isKey =
    cell.panel.kind === "lookup" &&
    cell.targets.some(({ cell: target, uses }) => target.panel === cell.panel && uses & (1 << Use.join));
  const name = html("span", { class: "name", style: `--depth:${cell.depth}` }, cell.name);
  const column = html(
    "span",
    { class: "column" },
    name,
    isKey && span("badge key", "key"),
    cell.state && span("badge key", "state"),
    isUnused(cell) && span("badge unused", "unused"),
    span("type", cell.type),
  );
  return [
    showsFormula && html("span", { class: cell.formula ? "formula" : "formula copy" }, span("text", formulaOf(cell))),
    column,
  ];
}

function drawRow(cell, showsFormula) {
  const isColumn = cell.kind === "column";
  const style = [
    "row",
    isColumn ? "" : "clause",
    cell.children.length > 0 ? "branch" : "",
    isIdle(cell) ? "idle" : "",
    isLong(cell) ? "long" : "",
  ];
  const element = html(
    "div",
    {
      class: style.join(" "),
      style: `height:${rowHeight(cell)}px`,
      role: "option",
      tabindex: -1,
      "data-cell": cell.id,
      title: cell.formula ? `${fullName(cell)} = ${cell.formula}` : fullName(cell),
    },
    isColumn ? columnContents(cell, showsFormula) : span("text", cell.name),
  );
  drawn.rows.push({ cell, element });
  return element;
}

function drawPanel({ panel, shown, hiddenCount }, showsFormula) {
  const rows = shown.map((cell) => drawRow(cell, showsFormula));
  rows[0]?.setAttribute("tabindex", 0);
  const count = (panel.feeder && panel.kind !== "target" ? panel.feeder : panel).count;
  const head = html(
    "div",
    { class: "head" },
    span("name", panel.name),
    span("note", panel.note ?? (panel.kind === "main" && panel.box.kind === "map" && "main")),
    count !== undefined && span("count", counted(count, "row")),
  );
  if (panel.rows?.name === "") drawn.rows.push({ cell: panel.rows, element: head });
  return html(
    "div",
    { class: `panel ${panel.kind}` },
    head,
    html("div", { class: "rows", role: "listbox", "aria-label": panel.name }, rows),
    hiddenCount > 0 && html("div", { class: "more" }, counted(hiddenCount, "more column")),
  );
}

// A panel's clauses stand above its columns, and a column is shown with the records around it.
function selectCells(panel, isWanted) {
  const columns = panel.cells.filter((cell) => cell.kind === "column");
  const shown = columns.filter((cell) => withDescendants(cell).some(isWanted));
  const clauses = panel.cells.filter((cell) => cell.kind !== "column" && cell.name);
  const hiddenCount = panel.kind === "params" ? 0 : columns.filter(isLeaf).length - shown.filter(isLeaf).length;
  return { panel, shown: [...clauses, ...shown], hiddenCount };
}

// Many columns that an operation does not read would only push its lookups out of sight.
const usually = (panel) =>
  panel.cells.filter(isIdle).length > MANY_COLUMNS ? (cell) => isLeaf(cell) && !isIdle(cell) : () => true;

function selectPanels(box, isWanted) {
  const decides = (cell) => cell.targets.some((target) => target.cell.kind === "rows" && target.cell.panel.box === box);
  const onlyKeys = PASSING_KINDS.includes(box.kind) && box.panels[0].cells.length > MANY_COLUMNS;
  const selections = box.panels.map((panel) => selectCells(panel, isWanted ?? (onlyKeys ? decides : usually(panel))));
  const read = new Set(
    selections.flatMap(({ shown }) => shown.flatMap((cell) => cell.sources.map((source) => source.cell))),
  );
  const params = selectCells(job.boxes[0].panels[0], (cell) => read.has(cell));
  return params.shown.length > 0 ? [...selections, params] : selections;
}

function wirePath(from, to, detour) {
  if (detour)
    return `${curve(from.right, from.y, detour.left, detour.y)}H${detour.right}${curve(detour.right, detour.y, to.left, to.y)}`;
  if (from.side !== to.side)
    return to.left > from.left ? curve(from.right, from.y, to.left, to.y) : curve(from.left, from.y, to.right, to.y);
  const bulge = from.left - Math.min(3.8, 1.5 + Math.abs(to.y - from.y) / 90);
  return `M${from.left} ${from.y}C${bulge} ${from.y} ${bulge} ${to.y} ${to.left} ${to.y}`;
}

// What the panels already show needs no wire: a tree, a lookup's own key, and what is left for `otherwise`.
function needsWire(from, to) {
  if (from.kind !== "column" || (to.kind === "rows" && !to.name && to.panel.box.kind === "map")) return false;
  if (from.panel !== to.panel) return true;
  return to.kind === "column" ? to.panel.kind === "variables" && from !== to.parent : to.panel.kind === "main";
}

// Wires that would pass behind the variables go round below them.
function planDetours(wires, variablesEnd) {
  const passing = wires.filter(
    ({ start, end }) => start.side === "left" && end.side === "right" && Math.min(start.y, end.y) < variablesEnd,
  );
  const spacing = Math.min(5, HEIGHT.detours / passing.length);
  const [left, right] = PLACES.withVariables.middle;
  passing.sort((a, b) => a.start.y + a.end.y - b.start.y - b.end.y);
  for (const [index, wire] of passing.entries()) {
    wire.detour = { left, right, y: Math.max(variablesEnd + index * spacing, (wire.start.y + wire.end.y) / 2) };
  }
}

function drawWires(points, height, variablesEnd) {
  const wires = [...points].flatMap(([to, end]) =>
    to.sources
      .filter(({ cell }) => points.has(cell) && needsWire(cell, to))
      .map(({ cell, uses }) => ({ from: cell, to, uses, start: points.get(cell), end })),
  );
  planDetours(wires, variablesEnd);
  for (const wire of wires) {
    const style =
      wire.uses & (1 << Use.join) ? "join" : isDirect(wire.uses) && wire.to.kind === "column" ? "value" : "filter";
    wire.element = svg("path", { class: style, d: wirePath(wire.start, wire.end, wire.detour) });
    drawn.wires.push(wire);
  }
  return svg(
    "svg",
    {
      class: wires.length > MANY_WIRES ? "wires dense" : "wires",
      viewBox: `0 0 100 ${height}`,
      preserveAspectRatio: "none",
      "aria-hidden": true,
    },
    wires.map((wire) => wire.element),
  );
}

function drawMapping(box, isWanted) {
  const places = box.panels.some((panel) => panel.kind === "variables") ? PLACES.withVariables : PLACES.plain;
  const bottoms = { left: 0, middle: 0, right: 0 };
  const points = new Map();
  const order = ["left", "middle", "right"];
  const selections = selectPanels(box, isWanted).sort(
    (a, b) => order.indexOf(sideOf(a.panel)) - order.indexOf(sideOf(b.panel)),
  );
  const elements = selections.map((selection) => {
    const side = sideOf(selection.panel);
    const [left, right] = places[side];
    const element = drawPanel(selection, side !== "left" && !PASSING_KINDS.includes(box.kind));
    element.style.cssText = `top:${bottoms[side]}px;left:${left}%;width:${right - left}%`;
    let y = bottoms[side] + HEIGHT.border + HEIGHT.head;
    if (selection.panel.rows) points.set(selection.panel.rows, { side, left, right, y: y - HEIGHT.head / 2 });
    for (const cell of selection.shown) {
      points.set(cell, { side, left, right, y: y + rowHeight(cell) / 2 });
      y += rowHeight(cell);
    }
    bottoms[side] = y + (selection.hiddenCount > 0 ? HEIGHT.row : 0) + HEIGHT.border + HEIGHT.gap;
    return element;
  });
  const height = Math.max(bottoms.left, bottoms.right, bottoms.middle && bottoms.middle + HEIGHT.detours);
  return html(
    "div",
    { class: "mapping", style: `height:${height}px` },
    drawWires(points, height, bottoms.middle),
    elements,
  );
}

// On paper a tall mapping is cut into sheets that overlap, so each row is whole on one of them.
function drawSheets() {
  for (const mapping of document.querySelectorAll(".mapping")) {
    const height = parseFloat(mapping.style.height);
    const sheets = html("div", { class: "sheets" });
    for (let top = 0; height > HEIGHT.sheet && top + HEIGHT.longRow < height; top += HEIGHT.sheet - HEIGHT.longRow) {
      const copy = mapping.cloneNode(true);
      copy.style.top = `${-top}px`;
      sheets.append(html("div", { style: `height:${Math.min(HEIGHT.sheet, height - top)}px` }, copy));
    }
    if (sheets.firstChild) mapping.before(sheets);
  }
}

const removeSheets = () => document.querySelectorAll(".sheets").forEach((sheets) => sheets.remove());

const placeButton = (at) => at && html("button", { class: "place", "data-place": at.join(" ") }, placeName(at));

function drawBox(box, isWanted) {
  const title = box.endpoint
    ? html("code", { title: box.endpoint.text }, box.endpoint.text)
    : [span("kind", box.kind), box.kind !== "params" && box.name];
  const isTable = box.endpoint || box.kind === "params";
  const isWide = box.panels[0].cells.length > 2 * MANY_COLUMNS;
  return html(
    "article",
    { class: isTable && isWide ? "card wide" : "card", id: box.anchor, tabindex: -1 },
    html("h3", {}, title, placeButton(box.at)),
    isTable
      ? box.panels.map((panel) => drawPanel(selectCells(panel, isWanted ?? (() => true)), false))
      : drawMapping(box, isWanted),
  );
}

const sectionOf = (box) => ({ input: "inputs", params: "inputs", write: "outputs" })[box.kind] ?? "mappings";

// `isWanted` picks the cells to show, or is null for all.
function drawBoxes(isWanted) {
  drawn.rows = [];
  drawn.wires = [];
  const boxes = job.boxes.filter((box) => box.panels.some((panel) => panel.cells.some(isWanted ?? (() => true))));
  for (const section of ["mappings", "inputs", "outputs"]) {
    const cards = boxes.filter((box) => sectionOf(box) === section).map((box) => drawBox(box, isWanted));
    byId(section).replaceChildren(...cards);
    byId(section).parentNode.hidden = cards.length === 0;
  }
  return boxes.length;
}
