// The chosen cell's lineage in words, at the foot of the page.

function usesLabel(uses) {
  if (uses & ~(1 << Use.condition)) uses &= ~(1 << Use.condition);
  if (isDirect(uses & ~(1 << Use.copied))) uses &= ~(1 << Use.copied);
  return usesIn(uses).map((use) => span(isDirect(1 << use) ? "use" : "use indirect", job.uses[use]));
}

const cellButton = (cell, text) => html("button", { class: "cell", "data-goal": cell.id }, text);

function cellList(reached, isListed) {
  const entries = [...reached].filter(([cell]) => isListed(cell));
  entries.sort(([a, aUses], [b, bUses]) => isDirect(bUses) - isDirect(aUses) || a.id - b.id);
  return entries.map(([cell, uses]) =>
    html(
      "li",
      {},
      cellButton(cell, fullName(cell)),
      usesLabel(uses),
      cell.panel.kind === "target" && span("dataset", cell.panel.box.endpoint.dataset),
    ),
  );
}

function originList(reached) {
  const speaksForItself = (cell) => !cell.children.flatMap(withDescendants).some((part) => reached.has(part));
  return cellList(reached, (cell) => cell.kind === "column" && isOrigin(cell.panel) && speaksForItself(cell));
}

function formulaList({ starts, behind }) {
  const givers = new Set([
    ...starts,
    ...[...behind.keys()].filter((cell) => behind.get(cell) < 1 << Use.join || directly(behind, cell)),
  ]);
  return [...givers]
    .filter((cell) => cell.formula)
    .map((cell) => html("li", {}, html("code", {}, cellButton(cell, fullName(cell)), ` = ${cell.formula}`)));
}

function drawDetails(lineage) {
  const { cell, behind, ahead, behindRows } = lineage;
  const isWritten = (each) => each.panel.kind === "target" && each.children.length === 0;
  const lists = {
    "Comes from": originList(behind),
    Expressions: formulaList(lineage),
    "Rows are decided by": originList(behindRows),
    "Is written to": cellList(ahead, isWritten),
  };
  byId("details").replaceChildren(
    html(
      "h3",
      {},
      span("name", fullName(cell)),
      span("type", cell.type),
      isUnused(cell) && span("badge unused", "unused"),
      placeButton(cell.at),
      html("button", { id: "close", "aria-label": "Clear the lineage" }, "×"),
    ),
    html(
      "div",
      { class: "lists" },
      Object.entries(lists)
        .filter(([, items]) => items.length > 0)
        .map(([title, items]) => html("div", {}, html("h4", {}, title), html("ul", {}, items))),
    ),
  );
}
