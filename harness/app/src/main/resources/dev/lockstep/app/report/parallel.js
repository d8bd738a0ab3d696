// A line for each of a sweep's configurations. Draws what the Java record SweepCharts.Space describes.
const { colour, selection, tip } = Lockstep;
const { finite, format } = Lockstep.axes;

function axisOf(described, dim) {
  const muted = colour("var(--muted)");
  return {
    dim,
    name: described.name,
    type: { category: "category", log: "log" }[described.scale] ?? "value",
    data: described.categories,
    scale: true,
    realtime: false,
    nameTextStyle: { color: muted },
    axisLine: { lineStyle: { color: muted } },
    axisLabel: {
      color: colour("var(--text)"),
      textBorderColor: colour("var(--card)"),
      textBorderWidth: 3,
      formatter: (value) => (described.scale === "category" ? value : format(described, value)),
    },
  };
}

/** The best come last, so that they are drawn on top. */
const linesOf = ({ rows }) => rows.filter(({ score }) => finite(score) !== null).reverse();

function option(space) {
  const lines = linesOf(space);
  const axes = space.dimensions.map(({ axis, min, max }, dim) => ({
    ...axisOf(axis, dim),
    ...(axis.scale === "category" ? {} : { min, max }),
  }));
  const score = { ...axisOf(space.score, axes.length), inverse: space.lower_is_better };
  if (score.inverse) score.nameLocation = "start";
  if (score.type === "log") Object.assign(score, { min: "dataMin", max: "dataMax" });
  const data = lines.map((row, index) => {
    const merit = (index + 1) / lines.length;
    const color = colour(merit === 1 ? "var(--good)" : merit > 0.75 ? "var(--accent)" : "var(--muted)");
    return { row, value: [...row.places, row.score], lineStyle: { color, width: merit === 1 ? 3 : 1.5 } };
  });
  return {
    parallel: { left: 36, right: 76, top: 36, bottom: 16 },
    parallelAxis: [...axes, score],
    tooltip: { formatter: ({ data: { row } }) => tip(row.name, [[space.score.name, row.text], [row.state]]) },
    series: [{ type: "parallel", data, progressive: 0, lineStyle: { opacity: lines.length > 200 ? 0.2 : 0.6 } }],
  };
}

Lockstep.widget("parallel", (card, first) => {
  let space = first;
  let brushed = false;
  const chart = Lockstep.chart(card, () => {
    brushed = false;
    return option(space);
  });
  let drawn = linesOf(space);
  chart.on("axisareaselected", () => {
    const series = chart.instance().getModel().getSeriesByIndex(0);
    brushed = series.coordinateSystem.hasAxisBrushed();
    const active = series.getRawIndicesByActiveState("active");
    selection.set(active.map((index) => drawn[index].key));
  });
  return {
    update(data) {
      // A redraw would drop the reader's brush.
      if (brushed) return;
      space = data;
      drawn = linesOf(space);
      chart.draw();
    },
  };
});
