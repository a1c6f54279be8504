// The graph of each step, in layers from left to right. A long graph goes on in further bands, as text wraps.

const NODE = { width: 188, pitch: 252, head: 28, port: 20, gap: 18 };
const BAND = { layers: 5, mostUnwrapped: 7, margin: 8, stub: 104 };
const graphPorts = [];

function stepGraph(boxes) {
  const nodes = new Map();
  const add = (key, fields) => {
    const height = fields.box ? NODE.head + NODE.port * Math.max(1, fields.ports.length) + 4 : 0;
    nodes.set(key, { inward: [], outward: [], height, ...fields });
    return nodes.get(key);
  };
  for (const box of boxes) add(box, { box, ports: box.panels.filter((panel) => panel.rows) });
  for (const box of boxes) {
    const taken = new Map(
      box.panels
        .filter((panel) => panel.feeder)
        .reverse()
        .map((panel) => [panel.feeder, panel]),
    );
    for (const [flow, panel] of [...taken].reverse()) {
      const from =
        nodes.get(flow.box) ?? nodes.get(flow) ?? add(flow, { box: flow.box, ports: [flow], isEarlier: true });
      connect(from, nodes.get(box), flow, panel.kind === "lookup");
    }
  }
  const all = [...nodes.values()];
  assignLayers(all);
  for (const node of [...all]) bridgeLayers(node, all);
  return all;
}

function connect(from, to, flow, isLookup) {
  const edge = { from, to, flow, isLookup };
  from.outward.push(edge);
  to.inward.push(edge);
}

// Each node stands after all that feed it, and a source just before its first taker.
function assignLayers(nodes) {
  const layerOf = (node) => (node.layer ??= Math.max(0, ...node.inward.map((edge) => layerOf(edge.from) + 1)));
  nodes.forEach(layerOf);
  for (const node of nodes) {
    if (node.inward.length === 0 && node.outward.length > 0) {
      node.layer = Math.min(...node.outward.map((edge) => edge.to.layer)) - 1;
    }
  }
}

// An edge that skips layers passes through a lane in each, which the takers of one flow share.
function bridgeLayers(node, nodes) {
  const lanes = new Map();
  for (const edge of node.outward.splice(0)) {
    let from = node;
    for (let layer = node.layer + 1; layer < edge.to.layer; layer++) {
      const key = `${edge.flow.id} ${layer}`;
      if (!lanes.has(key)) {
        lanes.set(key, { inward: [], outward: [], height: 0, layer });
        nodes.push(lanes.get(key));
        connect(from, lanes.get(key), edge.flow, edge.isLookup);
      }
      from = lanes.get(key);
      from.inward[0].isLookup &&= edge.isLookup;
    }
    edge.from = from;
    from.outward.push(edge);
  }
}

const exitOffset = ({ from, flow }) => (from.box ? NODE.head + NODE.port * (from.ports.indexOf(flow) + 0.5) : 0);
const entryOffset = ({ to }) => (to.box ? NODE.head + NODE.port / 2 : 0);
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

// Puts each node where it wants to be, and spreads those that would overlap around their common middle.
function settle(layer, wish) {
  for (const node of layer) node.y = wish(node) ?? node.y;
  const middle = (node) => node.y + (node.box ? NODE.head : 0);
  layer.sort((a, b) => middle(a) - middle(b));
  const stacks = [];
  for (const node of layer) {
    let stack = { nodes: [node], top: node.y, height: node.height + NODE.gap };
    while (stacks.length > 0 && stacks.at(-1).top + stacks.at(-1).height > stack.top) {
      const above = stacks.pop();
      const nodes = [...above.nodes, ...stack.nodes];
      const top = (above.top * above.nodes.length + (stack.top - above.height) * stack.nodes.length) / nodes.length;
      stack = { nodes, top, height: above.height + stack.height };
    }
    stacks.push(stack);
  }
  for (let { nodes, top } of stacks) {
    for (const node of nodes) {
      node.y = top;
      top += node.height + NODE.gap;
    }
  }
}

function placeNodes(nodes) {
  const layers = [];
  for (const node of nodes) (layers[node.layer] ??= []).push(node);
  const among = (edges, place) => {
    const main = edges.filter((edge) => !edge.isLookup);
    return edges.length > 0 ? mean((main.length > 0 ? main : edges).map(place)) : undefined;
  };
  const afterSources = (node) => among(node.inward, (edge) => edge.from.y + exitOffset(edge) - entryOffset(edge));
  const beforeTakers = (node) => among(node.outward, (edge) => edge.to.y + entryOffset(edge) - exitOffset(edge));
  for (const layer of layers) layer.forEach((node, index) => (node.y = index));
  for (let round = 0; round < 3; round++) {
    for (const layer of layers) settle(layer, afterSources);
    for (const layer of [...layers].reverse())
      settle(layer, (node) => (node.inward.length > 0 && round > 0 ? undefined : beforeTakers(node)));
  }
  for (const layer of layers) settle(layer, (node) => afterSources(node) ?? beforeTakers(node));
  return layers;
}

const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text, weight = "") {
  ruler.font = `${weight} 12.5px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

// Cuts from the middle, since long names and paths tend to differ at their ends.
function clipped(text, room) {
  const letters = [...text];
  let shown = text;
  for (let kept = Math.min(letters.length, 40) >> 1; kept > 0 && widthOf(shown) > room; kept--) {
    shown = `${letters.slice(0, kept).join("")}…${letters.slice(-kept).join("")}`;
  }
  return shown;
}

function drawPort(panel, index) {
  const y = NODE.head + NODE.port * index + 14;
  const count = panel.count?.toLocaleString("en") ?? "";
  const port = svg(
    "g",
    { class: `port ${panel.kind}` },
    svg("rect", { x: 1, y: y - 14, width: NODE.width - 2, height: NODE.port }),
    svg("text", { x: 10, y }, clipped(panel.name, NODE.width - 24 - widthOf(count, "bold"))),
    count && svg("text", { x: NODE.width - 10, y, class: "count" }, count),
  );
  graphPorts.push({ panel, element: port });
  return port;
}

function drawNode({ box, ports, height, isEarlier }, x, y) {
  const kind = isEarlier ? "earlier step" : (box.endpoint?.format ?? box.kind);
  const subject = isEarlier ? "" : (box.endpoint?.dataset ?? box.name);
  const title = box.endpoint ? `${box.kind} ${box.name}: ${box.endpoint.text}` : `${box.kind} ${box.name}`;
  const role = isEarlier ? "earlier" : box.endpoint ? box.kind : "operation";
  return svg(
    "a",
    { href: `#${box.anchor}`, class: `node ${role}`, transform: `translate(${x} ${y})` },
    svg("title", {}, title),
    svg("rect", { class: "body", width: NODE.width, height, rx: 6 }),
    svg("path", { class: "head", d: `M0 26V6q0-6 6-6H${NODE.width - 6}q6 0 6 6V26z` }),
    svg(
      "text",
      { x: 10, y: 17.5, class: "title" },
      svg("tspan", { class: "kind" }, kind),
      svg("tspan", { dx: 6 }, clipped(subject, NODE.width - 26 - widthOf(kind, "bold"))),
    ),
    ports.map(drawPort),
  );
}

function drawEdge(edge, x1, y1, x2, y2) {
  const style = `edge ${edge.flow.kind}${edge.isLookup ? " lookup" : ""}`;
  return svg(
    "g",
    { class: style },
    svg("path", { d: edge.to.box ? curve(x1, y1, x2 - 6, y2) : `${curve(x1, y1, x2, y2)}h${NODE.width}` }),
    edge.to.box && svg("path", { class: "arrow", d: `M${x2} ${y2}l-7-3.5v7z` }),
  );
}

const exitY = (edge) => edge.from.y + exitOffset(edge);

// A lookup enters beside the main flow, on the side that it comes from.
function entryY(edge) {
  const main = edge.to.y + entryOffset(edge);
  return edge.isLookup && edge.to.box ? main + (exitY(edge) < main ? -12 : 9) : main;
}

// Where a band ends, a flow's name stands for its line.
function drawStubs(edges, x, squeeze, isEnd) {
  const flows = new Map(edges.map((edge) => [edge.flow, edge]));
  return [...flows.values()].map((edge) =>
    svg(
      "text",
      { class: isEnd ? "stub" : "stub start", x: x + (isEnd ? 4 : -4), y: squeeze(exitY(edge)) + 4 },
      isEnd ? `▸ ${clipped(edge.flow.name, BAND.stub - 20)}` : `${clipped(edge.flow.name, BAND.stub - 20)} ▸`,
    ),
  );
}

// Gives a band's own height for each height in the graph, without the empty stretches between its nodes.
function squeezer(nodes, entering) {
  const stretches = [...nodes.map((node) => [node.y, node.height]), ...entering.map((edge) => [exitY(edge), 0])];
  stretches.sort(([a], [b]) => a - b);
  const shifts = [[-Infinity, stretches[0][0] - 2 * BAND.margin]];
  let end = stretches[0][0];
  for (const [start, height] of stretches) {
    if (start > end + NODE.gap) shifts.push([start, shifts.at(-1)[1] + start - end - NODE.gap]);
    end = Math.max(end, start + height);
  }
  const squeeze = (y) => y - shifts.findLast(([start]) => start <= y)[1];
  return { squeeze, height: squeeze(end) + 2 * BAND.margin };
}

function drawBand(layers, first, size) {
  const band = layers.slice(first, first + size);
  const nodes = band.flat();
  const wraps = layers.length > size;
  const left = wraps ? BAND.stub + NODE.pitch - NODE.width : BAND.margin;
  const x = (node) => left + (node.layer - first) * NODE.pitch;
  const entering = band[0].flatMap((node) => node.inward);
  const leaving = band.at(-1).flatMap((node) => node.outward);
  const { squeeze, height } = squeezer(nodes, entering);
  const right = left + (size - 1) * NODE.pitch + NODE.width;
  const width = right + (wraps ? BAND.stub : BAND.margin);
  const edges = nodes.flatMap((node) => node.inward);
  return svg(
    "svg",
    { class: "band", viewBox: `0 0 ${width} ${height}`, width },
    edges.map((edge) =>
      drawEdge(edge, x(edge.from) + NODE.width, squeeze(exitY(edge)), x(edge.to), squeeze(entryY(edge))),
    ),
    drawStubs(entering, BAND.stub, squeeze, false),
    drawStubs(leaving, right, squeeze, true),
    nodes.filter((node) => node.box).map((node) => drawNode(node, x(node), squeeze(node.y))),
  );
}

function drawGraphs() {
  const steps = new Map();
  for (const box of job.boxes.filter((each) => each.step)) {
    const place = placeName(box.step);
    steps.set(place, [...(steps.get(place) ?? []), box]);
  }
  for (const [number, [place, boxes]] of [...steps].entries()) {
    const layers = placeNodes(stepGraph(boxes));
    const card = html(
      "div",
      { class: "card graph" },
      steps.size > 1 && html("h3", {}, `Step ${number + 1}`, span("place", place)),
    );
    const size = layers.length > BAND.mostUnwrapped ? BAND.layers : layers.length;
    for (let first = 0; first < layers.length; first += size) card.append(drawBand(layers, first, size));
    byId("graphs").append(card);
  }
}
