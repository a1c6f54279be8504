// The job beside its C. The comments in the C name the job's lines, and so link the two.

const KEYWORDS = {
  job:
    "aggregate apply automap by catch check connection context distinct else errors except extern filter finally flow for from " +
    "function if in include inner input limit lookup map on otherwise output param rejects return run schema sort state step " +
    "test to try union unmatched var where while write",
  c: "bool break const continue else for if return sizeof static struct void while",
};
const TOKEN = /(\/\/.*|\/\*[^]*?\*\/)|("""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`\n]*`)|(\.?\w+:?)/g;

// Both hold { element, place }, where a place is a line of the job.
const listing = { job: [], c: [], marked: [] };

function coloredLines(text, keywords) {
  const lines = [[]];
  const add = (piece, style) => {
    for (const [index, part] of piece.split("\n").entries()) {
      if (index > 0) lines.push([]);
      lines.at(-1).push(style ? span(style, part) : part);
    }
  };
  const words = new Set(keywords.split(" "));
  let end = 0;
  for (const { 0: token, 1: comment, 2: literal, index } of text.matchAll(TOKEN)) {
    if (!comment && !literal && !words.has(token)) continue;
    add(text.slice(end, index));
    add(token, comment ? "comment" : literal ? "literal" : "keyword");
    end = index + token.length;
  }
  add(text.slice(end).replace(/\n$/, ""));
  return lines;
}

function drawListing(pane, title, text, keywords) {
  const lines = coloredLines(text.replace(/\r\n?/g, "\n"), keywords).map((parts, index) =>
    html("div", { class: "line", "data-number": index + 1 }, html("code", {}, parts)),
  );
  for (const line of lines) line.style.setProperty("--hang", `${Math.min(40, line.textContent.search(/\S|$/)) + 4}ch`);
  pane.append(html("h3", {}, title), html("div", {}, lines));
  return lines;
}

// A comment covers the lines below it up to a blank line or the end of its block. One in the margin covers its
// whole function.
function placesOfC() {
  const sources = new Map(job.sources.map((source, index) => [source.nameInC, index]).reverse());
  let open = [];
  return job.c.split("\n").map((text) => {
    const indent = text.search(/\S/);
    const [, name, line] = /^\s*\/\/ (\S.*?):(\d+)(?::|$)/.exec(text) ?? [];
    const starts = sources.has(name);
    open = open.filter((comment) => (indent < 0 ? comment.indent === 0 : comment.indent + starts <= indent));
    if (starts) open.push({ indent, place: `${sources.get(name)} ${line}` });
    const place = indent < 0 ? undefined : open.at(-1)?.place;
    if (text.startsWith("}")) open = [];
    return place;
  });
}

function drawJob() {
  if (listing.job.length > 0) return;
  listing.job = job.sources.flatMap(({ name, text }, source) =>
    drawListing(byId("job"), name, text, KEYWORDS.job).map((element, index) => ({
      element,
      place: `${source} ${index + 1}`,
    })),
  );
}

function drawCode() {
  drawJob();
  if (listing.c.length > 0) return;
  const places = placesOfC();
  const linked = new Set(places);
  listing.c = drawListing(byId("c"), `${job.name}.c`, job.c, KEYWORDS.c).map((element, index) => ({
    element,
    place: places[index],
  }));
  for (const line of [...listing.job, ...listing.c]) {
    line.isLinked = line.place !== undefined && linked.has(line.place);
    if (line.isLinked) line.element.classList.add("linked");
  }
}

// Marks a line of the job and its C, and brings them into view in each pane but `quiet`.
function markPlace(place, quiet) {
  for (const { element } of listing.marked) element.classList.remove("marked");
  const [inJob, inC] = [listing.job, listing.c].map((lines) => lines.filter((line) => line.place === place));
  listing.marked = [...inJob, ...inC];
  for (const { element } of listing.marked) element.classList.add("marked");
  const quoting = inC.find(({ element }) => /^\s*\/\/ \S.*?:\d+:/.test(element.textContent));
  if (quiet !== "job") inJob[0]?.element.scrollIntoView({ block: "center" });
  if (quiet !== "c") (quoting ?? inC[0])?.element.scrollIntoView({ block: "center" });
}

function watchListing(pane) {
  let current = -1;
  const choose = (line) => {
    current = listing[pane].indexOf(line);
    markPlace(line.place, pane);
    line.element.scrollIntoView({ block: "nearest" });
  };
  byId(pane).addEventListener("click", (event) => {
    const line = listing[pane].find(({ element }) => element.contains(event.target));
    if (line?.isLinked) choose(line);
  });
  byId(pane).addEventListener("keydown", (event) => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    const lines = listing[pane];
    const place = listing.marked[0]?.place;
    if (lines[current]?.place !== place) current = lines.findIndex((line) => line.place === place);
    const rest = event.key === "ArrowDown" ? lines.slice(current + 1) : lines.slice(0, Math.max(current, 0)).reverse();
    const next = rest.find((line) => line.isLinked && line.place !== place);
    if (next) choose(next);
    event.preventDefault();
  });
}
