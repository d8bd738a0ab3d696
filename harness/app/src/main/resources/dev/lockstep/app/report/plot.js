// Draws what the Java class Plot describes.
const { colour, tip } = Lockstep;
const { finite, format, frame, rules } = Lockstep.axes;

const SYMBOLS = ["circle", "rect", "triangle", "diamond"];

const on = (axis, value) => (axis.scale === "log" && !(value > 0) ? null : finite(value));

function marks({ mark, name, colour: tint, points }, { x, y, series }) {
  const color = colour(tint);
  const data = points.map((point) => ({ value: [on(x, point.x), on(y, point.y)], point }));
  const common = { name, data, itemStyle: { color } };
  switch (mark) {
    case "bars": {
      // A bar is pale where dots of its colour lie on it.
      const opacity = series.some((other) => other.name === name && other.mark !== "bars") ? 0.35 : 1;
      return {
        ...common,
        type: "bar",
        barMaxWidth: 18,
        barGap: "-100%",
        itemStyle: { color, opacity, borderRadius: 2 },
      };
    }
    case "dots": {
      // Shapes as well as colours tell series apart, and let dots that coincide show.
      const dotted = [...new Set(series.filter((other) => other.mark === "dots").map((other) => other.name))];
      const symbol = y.scale === "category" ? "circle" : SYMBOLS[dotted.indexOf(name) % SYMBOLS.length];
      const crowded = data.length > (y.scale === "category" ? 1 : 40);
      return { ...common, type: "scatter", symbol, symbolSize: crowded ? 6 : 9 };
    }
    case "rings":
      return {
        ...common,
        type: "scatter",
        symbolSize: 9,
        itemStyle: { color: "transparent", borderColor: color, borderWidth: 1.5 },
      };
    default:
      return {
        ...common,
        type: "line",
        symbol: "circle",
        symbolSize: data.length > 60 ? 3 : 6,
        lineStyle: { type: mark === "line" ? "solid" : "dashed" },
      };
  }
}

function whiskers({ mark, name, colour: tint, points }, { x, y }) {
  const sideways = y.scale === "category";
  const along = sideways ? x : y;
  const data = points
    .map((point) => [sideways ? point.y : point.x, on(along, point.low), on(along, point.high)])
    .filter((values) => values.every((value) => finite(value) !== null));
  const stroke = colour(mark === "bars" ? "var(--text)" : tint);
  const renderItem = (_, api) => {
    const [from, to] = [1, 2].map((end) =>
      api.coord(sideways ? [api.value(end), api.value(0)] : [api.value(0), api.value(end)]),
    );
    const [dx, dy] = sideways ? [0, 4] : [4, 0];
    const cap = ([px, py]) => [
      [px - dx, py - dy],
      [px + dx, py + dy],
      [px, py],
    ];
    return {
      type: "polyline",
      shape: { points: [...cap(from), to, ...cap(to)] },
      style: { stroke, lineWidth: 1.5, fill: null },
    };
  };
  const encode = sideways ? { y: 0, x: [1, 2] } : { x: 0, y: [1, 2] };
  return data.length === 0
    ? []
    : [
        {
          type: "custom",
          name,
          data,
          encode,
          renderItem,
          silent: true,
          clip: true,
          z: 3,
          itemStyle: { color: stroke },
        },
      ];
}

function describe({ x, y }, name, point) {
  const rows = [
    [x.name, format(x, point.x)],
    [y.name, format(y, point.y)],
  ];
  const along = y.scale === "category" ? x : y;
  if (finite(point.low) !== null)
    rows.push(["Interval", `${format(along, point.low)} to ${format(along, point.high)}`]);
  return tip(name, point.note ? [...rows, [point.note]] : rows);
}

Lockstep.widget("plot", (card, first) => {
  let plot = first;
  const chart = Lockstep.chart(card, (width) => {
    const names = [...new Set(plot.series.map(({ name }) => name))];
    const sideways = plot.y.scale === "category";
    const labelledByAxis = sideways && names.every((name) => plot.y.categories.includes(name));
    const base = frame(plot.x, plot.y, labelledByAxis ? [] : names, width);
    if (plot.rules.filter(({ axis }) => axis === "x").length > 1) base.grid.top += 12;
    if (!plot.series.some(({ mark }) => mark.endsWith("line"))) base.legend.itemWidth = base.legend.itemHeight;
    return {
      ...base,
      tooltip: { formatter: ({ seriesName, data }) => describe(plot, seriesName, data.point) },
      dataZoom: sideways ? undefined : [{ type: "inside", filterMode: "none" }],
      series: [...plot.series.flatMap((series) => [marks(series, plot), ...whiskers(series, plot)]), rules(plot.rules)],
    };
  });
  return {
    update(data) {
      plot = data;
      chart.draw();
    },
  };
});
