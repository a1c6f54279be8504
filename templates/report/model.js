// The job as mapc describes it: boxes of panels of cells, and the links between cells.

const job = JSON.parse(document.getElementById("model").textContent);
const panels = [];
const cells = [];
const Use = Object.fromEntries(job.uses.map((name, index) => [name, index]));
const DIRECT_USES = (1 << Use.condition) - 1;

for (const [number, box] of job.boxes.entries()) {
  box.anchor = `box-${number}`;
  for (const panel of box.panels) {
    panels[panel.id] = Object.assign(panel, { box, count: job.counts?.rows[panel.id] });
    panel.rows = panel.cells.find((cell) => cell.kind === "rows");
    for (const cell of panel.cells) cells[cell.id] = Object.assign(cell, { panel, targets: [], children: [] });
  }
}
for (const panel of panels) panel.feeder = panels[panel.feeder];
for (const cell of cells) {
  cell.parent = cells[cell.parent];
  cell.parent?.children.push(cell);
  cell.depth = cell.parent ? cell.parent.depth + 1 : 0;
  cell.sources = cell.links.map(([id, uses]) => ({ cell: cells[id], uses }));
  for (const source of cell.sources) source.cell.targets.push({ cell, uses: source.uses });
}

// A union takes its rows already widened, but shows them as they come.
for (const cell of cells) {
  if (cell.panel.box.kind !== "union" || cell.panel.kind !== "main") continue;
  cell.type = cell.sources.find((source) => source.cell.panel === cell.panel.feeder)?.cell.type ?? cell.type;
}

const isDirect = (uses) => (uses & DIRECT_USES) !== 0;
const isLeaf = (cell) => cell.kind === "column" && cell.children.length === 0;
const isTaken = (panel) => panel.kind === "main" || panel.kind === "lookup";
const isOrigin = (panel) => panel.kind === "params" || (panel.box.kind === "input" && panel.kind === "output");
const withDescendants = (cell) => [cell, ...cell.children.flatMap(withDescendants)];
const usesIn = (uses) => job.uses.map((_, use) => use).filter((use) => uses & (1 << use));
const placeName = ([source, line]) => `${job.sources[source].name}:${line}`;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function fullName(cell) {
  if (cell.kind === "column") return `${cell.panel.name}.${cell.path ?? cell.name}`;
  return `${cell.panel.name}: ${cell.name || "rows"}`;
}

// The same rule as in mapc's own search: a column keeps the indirect use that is nearest to it.
const useThrough = (nearResult, nearSource) =>
  nearSource > Use.condition ? nearSource : Math.max(nearResult, nearSource);

// Gives the uses of each cell that lies behind the starts, or ahead of them.
function follow(starts, direction, firstUse = Use.copied) {
  const reached = new Map();
  const pending = starts.map((cell) => [cell, firstUse]);
  for (const [cell, soFar] of pending) {
    for (const link of cell[direction]) {
      for (const own of usesIn(link.uses)) {
        const use = direction === "sources" ? useThrough(soFar, own) : useThrough(own, soFar);
        const known = reached.get(link.cell) ?? 0;
        if (!(known & (1 << use))) pending.push([link.cell, use]);
        reached.set(link.cell, known | (1 << use));
      }
    }
  }
  return reached;
}

function lineageOf(cell) {
  const starts = withDescendants(cell);
  const rows = cell.kind === "column" && cell.panel.rows ? [cell.panel.rows] : [];
  const lineage = {
    cell,
    starts: new Set(starts),
    behind: follow(starts, "sources"),
    ahead: follow(starts, "targets"),
    behindRows: follow(rows, "sources", Use.condition),
  };
  for (const start of rows) lineage.behindRows.set(start, 1 << Use.condition);
  return lineage;
}

const directly = (reached, cell) => isDirect(reached.get(cell) ?? 0);

// "direct", "indirect" or "".
function lightOfCell({ starts, behind, ahead, behindRows }, cell) {
  if (starts.has(cell) || directly(behind, cell) || directly(ahead, cell)) return "direct";
  return behind.has(cell) || ahead.has(cell) || behindRows.has(cell) ? "indirect" : "";
}

function lightOfLink({ starts, behind, ahead, behindRows }, from, to, uses) {
  const carries = starts.has(to) || starts.has(from) || directly(behind, to) || directly(ahead, from);
  if (carries) return isDirect(uses) ? "direct" : "indirect";
  return behind.has(to) || behindRows.has(to) || ahead.has(from) ? "indirect" : "";
}

// All text reaches the page through here, as text nodes and attribute values.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const span = (style, text) => text && html("span", { class: style }, text);
const byId = (id) => document.getElementById(id);

function curve(x1, y1, x2, y2) {
  const middle = (x1 + x2) / 2;
  return `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`;
}
