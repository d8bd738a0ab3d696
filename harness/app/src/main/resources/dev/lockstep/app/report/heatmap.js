// Two of a sweep's parameters against each other. Draws what the Java record SweepCharts.Space describes.
const { choice, colour, selection, tip } = Lockstep;
const { finite, frame } = Lockstep.axes;
const CELL_WIDTH_FOR_TEXT = 56;

/** The best row in each cell, with its share of the colour: by rank, so that one wild loss cannot wash out the rest. */
function cellsOf({ rows }, [x, y]) {
  const best = new Map();
  for (const row of rows) {
    const place = `${row.levels[x]} ${row.levels[y]}`;
    if (!best.has(place)) best.set(place, row);
  }
  const scored = [...best.values()].filter(({ score }) => finite(score) !== null);
  return [...best.values()].map((row) => {
    const rank = scored.findIndex(({ score }) => finite(score) === row.score);
    return { row, value: [row.levels[x], row.levels[y], rank < 0 ? 0 : 1 - rank / scored.length] };
  });
}

function option(space, shown, width) {
  const [x, y] = shown
    .map((index) => space.dimensions[index])
    .map(({ axis, levels }) => ({ name: axis.name, scale: "category", categories: levels }));
  const onDark = colour("var(--card)");
  const data = cellsOf(space, shown).map((cell) => ({
    ...cell,
    label: {
      color: cell.value[2] > 0.7 ? onDark : colour("var(--text)"),
      fontWeight: cell.row === space.rows[0] ? "bold" : "normal",
    },
  }));
  const base = frame(x, y, [], width);
  const cellWidth = (0.8 * width) / x.categories.length;
  if (cellWidth > CELL_WIDTH_FOR_TEXT / 1.5) {
    base.xAxis.axisLabel = { interval: 0, hideOverlap: false, width: cellWidth - 6, overflow: "break", lineHeight: 13 };
    base.xAxis.nameGap = 38;
  }
  return {
    ...base,
    tooltip: { formatter: ({ data: { row } }) => tip(row.name, [[space.score.name, row.text], [row.state]]) },
    visualMap: { show: false, min: 0, max: 1, inRange: { color: [colour("var(--wash)"), colour("var(--accent)")] } },
    series: [
      {
        type: "heatmap",
        data,
        itemStyle: { borderColor: onDark, borderWidth: 3 },
        label: {
          show: cellWidth > CELL_WIDTH_FOR_TEXT && y.categories.length <= 12,
          formatter: ({ data: { row } }) => (row.state === "pruned" ? `${row.text}*` : row.text),
        },
      },
    ],
  };
}

/** Learning rate across and hidden size down, where the sweep varies them. */
function firstPair({ dimensions }) {
  const names = dimensions.map(({ axis }) => axis.name);
  const y = names.includes("hidden") ? names.indexOf("hidden") : names.findIndex((name) => name !== "lr");
  return [names.includes("lr") ? names.indexOf("lr") : names.findIndex((_, index) => index !== y), y];
}

Lockstep.widget("heatmap", (card, first) => {
  let space = first;
  let shown = firstPair(space);
  const chart = Lockstep.chart(card, (width) => option(space, shown, width));
  const offerPairs = () => {
    const names = space.dimensions.map(({ axis }) => axis.name);
    const picker = (label, side) => {
      const pick = (index) => {
        shown[side] = index;
        chart.draw();
      };
      return choice(label, names, pick, shown[side]);
    };
    const pickers = names.length > 2 ? [picker("Rows", 1), "×", picker("Columns", 0)] : [];
    card.querySelector(".controls").replaceChildren(...pickers);
  };
  offerPairs();
  chart.on("click", ({ data }) => selection.set([data.row.key]));
  return {
    update(data) {
      const changed = data.dimensions.length !== space.dimensions.length;
      space = data;
      if (changed) {
        shown = firstPair(space);
        offerPairs();
      }
      chart.draw();
    },
  };
});
