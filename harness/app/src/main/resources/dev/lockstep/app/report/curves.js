// Draws what the Java class Curves describes.
const { choice, colour, floats, selection, tip } = Lockstep;
const { finite, format, frame, logarithmic, number, rules } = Lockstep.axes;
const UNSELECTED_LINES = 8;
const MOST_LINES = 100;
const DASHES = ["solid", [7, 4], [2, 3], [10, 3, 2, 3]];
const EPOCHS = { name: "Epoch", scale: "whole" };
const SECONDS = { name: "Training time (s)", scale: "amount" };

/** The lines to draw. Those that share a colour differ in their dashes. */
function visible({ lines }) {
  const all = lines.map((line, index) => ({ ...line, index }));
  const ticked = all.filter(({ key }) => selection.get().has(key));
  const uses = new Map();
  const taken = new Set(ticked.map((line) => line.colour));
  const spare = [0, 4, 6, 5, 7, 3, 1, 2].map((i) => `var(--series-${i})`).sort((a, b) => taken.has(a) - taken.has(b));
  let unnamed = 0;
  return (ticked.length > 0 ? ticked.slice(0, MOST_LINES) : all.slice(0, UNSELECTED_LINES)).map((line) => {
    const color = colour(line.colour ?? spare[unnamed++ % spare.length]);
    uses.set(color, (uses.get(color) ?? -1) + 1);
    return { ...line, color, dash: DASHES[uses.get(color) % DASHES.length] };
  });
}

/** Each point is `[x, mean, low, high, epoch]`. A log axis shows sizes, since a difference may be negative. */
function pointsOf(line, band, { byTime, log }) {
  const [mean, low, high, seconds] = [band.mean, band.low, band.high, line.seconds].map(
    (packed) => packed && floats(packed),
  );
  const y = (value) => (log && finite(value) !== null ? Math.abs(value) || null : finite(value));
  return (mean || []).map((value, i) => {
    const epoch = line.epochs?.[i] ?? i + 1;
    const banded = low && !(log && low[i] <= 0);
    return [byTime ? seconds[i] : epoch, y(value), banded ? y(low[i]) : null, banded ? y(high[i]) : null, epoch];
  });
}

function band({ name, color, points }, count) {
  const data = points.filter(([, , low, high]) => low !== null && high !== null);
  const renderItem = ({ dataIndexInside }, api) => {
    if (dataIndexInside > 0) return null;
    const edge = (side) => data.map((point) => api.coord([point[0], point[side]]));
    return {
      type: "polygon",
      shape: { points: [...edge(2), ...edge(3).reverse()] },
      style: { fill: color, opacity: count <= 4 ? 0.11 : 0.06 },
    };
  };
  const series = {
    type: "custom",
    name,
    data,
    renderItem,
    encode: { x: 0, y: [2, 3] },
    clip: true,
    silent: true,
    z: 1,
  };
  return data.length === 0 ? [] : [{ ...series, tooltip: { show: false }, itemStyle: { color } }];
}

const valuesOf = (lines) => lines.flatMap(({ points }) => points.flatMap(([, mean, , high]) => high ?? mean ?? []));

/** The lines that lie on top of this one, itself among them. */
function coinciding(line, lines) {
  const values = valuesOf([line]);
  const near = 0.02 * (Math.max(...values) - Math.min(...values));
  const isNear = ([x, y], i) => x === line.points[i][0] && Math.abs(y - line.points[i][1]) <= near;
  return lines.filter(
    (other) => other === line || (other.points.length === line.points.length && other.points.every(isNear)),
  );
}

/** Of lines that coincide, each leaves longer gaps than the one below it, so that together they show as stripes. */
function stroke(line, lines) {
  const twins = coinciding(line, lines);
  const place = twins.indexOf(line);
  const above = Math.min(3, twins.length - 1 - place);
  return {
    type: "line",
    name: line.name,
    data: line.points,
    encode: { x: 0, y: 1 },
    symbol: "circle",
    symbolSize: 5 + 2.5 * above,
    showSymbol: line.points.length <= 2 || lines.every(({ points }) => points.length <= 30),
    itemStyle: { color: line.color },
    lineStyle: {
      width: lines.length <= 4 ? 2.5 : 1.8,
      type: place > 0 ? [7 * (twins.length - place), 7 * place] : line.dash,
    },
  };
}

/** A top for the axis that lets a diverged line leave the chart, where it would flatten all the others. */
function ceiling(lines) {
  const highest = (some) => valuesOf(some).reduce((a, b) => Math.max(a, b), 0);
  const sound = highest(lines.filter(({ points }) => points.at(-1)?.[1] !== null));
  return sound > 0 && highest(lines) > 5 * sound ? Number((1.5 * sound).toPrecision(1)) : undefined;
}

function describe(hovered, axis, byTime) {
  const rows = hovered
    .filter(({ seriesType }) => seriesType === "line")
    .slice(0, 12)
    .map(({ seriesName, color, data: [, mean, low, high] }) => {
      const range = low === null ? "" : ` (${format(axis, low)} to ${format(axis, high)})`;
      return [seriesName, format(axis, mean) + range, color];
    });
  const [x, , , , epoch] = hovered[0].data;
  return tip(byTime ? `Epoch ${epoch}, after ${number(x, 3)} s` : `Epoch ${epoch}`, rows);
}

function option(curves, state, width) {
  const view = curves.views.find(({ label }) => label === state.view) ?? curves.views[0];
  const lines = visible(curves).map((line) => ({ ...line, points: pointsOf(line, view.bands[line.index], state) }));
  const base = frame(
    state.byTime ? SECONDS : EPOCHS,
    view.axis,
    lines.map(({ name }) => name),
    width,
    curves.lines.length > 1,
  );
  Object.assign(base.yAxis, state.log ? logarithmic : { max: ceiling(lines) });
  if (state.log && state.byTime) Object.assign(base.xAxis, logarithmic);
  if (!state.byTime) Object.assign(base.xAxis, { min: 1, max: ({ max }) => Math.max(2, max || 0) });
  const series = lines.flatMap((line) => [stroke(line, lines), ...band(line, lines.length)]);
  if (view === curves.views[0] && finite(curves.target) !== null) {
    series.push(
      rules([{ axis: "y", below: true, value: curves.target, label: `target ${format(view.axis, curves.target)}` }]),
    );
  }
  return {
    ...base,
    tooltip: { trigger: "axis", formatter: (hovered) => describe(hovered, view.axis, state.byTime) },
    dataZoom: [{ type: "inside", filterMode: "none" }],
    series,
  };
}

Lockstep.widget("curves", (card, first) => {
  let curves = first;
  const state = { view: first.views[0].label, byTime: false, log: false };
  const chart = Lockstep.chart(card, (width) => option(curves, state, width));
  const set = (change) => {
    if ("byTime" in change) chart.resetZoom();
    Object.assign(state, change);
    chart.draw();
  };
  const viewChoice = () => {
    const labels = curves.views.map(({ label }) => label);
    return choice("Figure", labels, (index) => set({ view: labels[index] }), Math.max(0, labels.indexOf(state.view)));
  };
  const controls = card.querySelector(".controls");
  controls.append(
    viewChoice(),
    choice("Horizontal axis", ["Epoch", "Time"], (index) => set({ byTime: index === 1 })),
    choice("Scale", ["Linear", "Log"], (index) => set({ log: index === 1 })),
  );
  selection.onChange(chart.draw);
  return {
    update(data) {
      const changed = data.views.length !== curves.views.length;
      curves = data;
      if (changed) controls.firstElementChild.replaceWith(viewChoice());
      chart.draw();
    },
  };
});
