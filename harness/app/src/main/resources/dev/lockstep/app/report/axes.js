// The parts of an ECharts option that all charts on two axes share. An axis is `{name, scale, categories}`.

/** Non-finite numbers arrive as strings; a chart wants a gap. */
const finite = (value) => (typeof value === "number" && Number.isFinite(value) ? value : null);

function number(value, digits = 5) {
  if (finite(value) === null) return "–";
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-3 || size >= 1e12)) {
    return Number(value.toPrecision(3)).toExponential().replace("e+", "e");
  }
  return value.toLocaleString("en", size >= 1e4 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits });
}

/** A value as a tooltip shows it. */
function format({ scale, categories }, value) {
  if (scale === "category") return categories[Math.round(value)];
  return scale === "percent" && finite(value) !== null ? `${number(100 * value, 4)}%` : number(value);
}

function tick(described, value) {
  const large = described.scale !== "percent" && Math.abs(value) >= 1e4 && Math.abs(value) < 1e12;
  return large
    ? value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 4 })
    : format(described, value);
}

/** Rounds to one digit, in the direction of `round`. */
function oneDigit(value, round) {
  const unit = 10 ** Math.floor(Math.log10(value));
  return finite(value) > 0 ? round(value / unit) * unit : undefined;
}

/** Left to itself a log axis spans whole powers of ten, however narrow the data. */
const logarithmic = {
  type: "log",
  min: ({ min }) => oneDigit(0.98 * min, Math.floor),
  max: ({ max }) => oneDigit(1.02 * max, Math.ceil),
};

/** The ECharts axis for "x" or "y" in a chart that is `width` pixels wide. */
function axis(direction, described, width) {
  const { name, scale, categories } = described;
  const placed =
    direction === "x"
      ? { name, nameLocation: "middle", nameGap: 26 }
      : { name, nameLocation: scale === "category" ? "start" : "end", nameGap: 12, nameTextStyle: { align: "left" } };
  if (scale === "category") {
    const room = direction === "x" ? (width - 70) / categories.length : Math.min(240, width / 3);
    const axisLabel = room < 30 ? {} : { width: room, overflow: "truncate", interval: direction === "x" ? 0 : "auto" };
    return {
      ...placed,
      type: "category",
      data: categories,
      inverse: direction === "y",
      axisLabel,
      axisLine: { onZero: false },
    };
  }
  return {
    ...placed,
    ...(scale === "log" ? logarithmic : { type: "value" }),
    scale: scale !== "amount",
    minInterval: scale === "whole" ? 1 : undefined,
    splitNumber: direction === "x" && width < 450 ? 3 : 5,
    axisLine: { onZero: false },
    axisLabel: { formatter: (value) => tick(described, value) },
  };
}

/** How many lines a legend takes in a chart that is `width` pixels wide. */
function legendLines(names, width) {
  const font = `12px ${getComputedStyle(document.body).fontFamily}`;
  let lines = 0;
  let room = 0;
  for (const name of names) {
    const size = echarts.format.getTextRect(name, font).width + 38;
    if (size > room) [lines, room] = [lines + 1, width - 10];
    room -= size;
  }
  return lines;
}

/** Grid, axes and a legend of `names`, which is paged when long. */
function frame(x, y, names, width, hasLegend = names.length > 1) {
  const lines = hasLegend ? legendLines(names.slice(0, 30), width) : 0;
  const paged = lines > 4;
  const legendHeight = lines === 0 ? 0 : 6 + 22 * (paged ? 1 : lines);
  return {
    grid: { left: 8, right: 32, top: legendHeight + (y.name ? 30 : 18), bottom: 26, containLabel: true },
    legend: {
      show: lines > 0,
      type: paged ? "scroll" : "plain",
      data: names,
      top: 0,
      [lines > 1 ? "left" : "right"]: 0,
      itemWidth: 22,
      itemHeight: 11,
      itemGap: 8,
      textStyle: { lineHeight: 14 },
    },
    xAxis: axis("x", x, width),
    yAxis: axis("y", y, width),
  };
}

/** A series of labelled lines, each `{axis, value, label, below}`. Its unseen points keep the lines within the axes. */
function rules(lines) {
  const color = Lockstep.colour("var(--muted)");
  return {
    type: "scatter",
    silent: true,
    symbolSize: 0,
    tooltip: { show: false },
    data: lines.map(({ axis, value }) => (axis === "x" ? [value, null] : [null, value])),
    markLine: {
      silent: true,
      symbol: "none",
      precision: -1,
      lineStyle: { color, type: "dashed" },
      data: lines.map(({ axis, value, label, below }, index) => ({
        [`${axis}Axis`]: value,
        label: {
          color,
          fontSize: 11,
          // Neighbouring vertical lines would run their labels together.
          offset: [0, axis === "x" ? -12 * (index % 2) : 0],
          formatter: () => label,
          position: axis === "x" ? "start" : below ? "insideStartBottom" : "insideStartTop",
        },
      })),
    },
  };
}

Lockstep.axes = { finite, number, format, axis, logarithmic, frame, rules };
