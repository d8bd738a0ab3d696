// ECharts in the page's theme, keeping the reader's zoom and legend across redraws.
const { element, button } = Lockstep;
const probe = document.head.appendChild(element("meta"));
const colours = new Map();
document.addEventListener("themechange", () => colours.clear());

/** Turns a colour of the stylesheet, such as "var(--accent)", into one that a canvas takes. */
function colour(name) {
  if (!colours.has(name)) {
    probe.style.color = name;
    colours.set(name, getComputedStyle(probe).color);
  }
  return colours.get(name);
}

function theme() {
  const [text, muted, line, card] = ["text", "muted", "line", "card"].map((name) => colour(`var(--${name})`));
  const { fontFamily } = getComputedStyle(document.body);
  const axis = {
    axisLine: { lineStyle: { color: line } },
    axisTick: { show: false },
    axisLabel: { color: muted, fontFamily, hideOverlap: true },
    nameTextStyle: { color: muted },
    splitLine: { lineStyle: { color: line, opacity: 0.7 } },
  };
  return {
    color: Array.from({ length: 8 }, (_, i) => colour(`var(--series-${i})`)),
    textStyle: { color: text, fontFamily },
    categoryAxis: axis,
    valueAxis: axis,
    logAxis: axis,
    legend: {
      textStyle: { color: text },
      pageTextStyle: { color: muted },
      pageIconColor: text,
      pageIconInactiveColor: line,
      inactiveColor: line,
    },
    tooltip: { backgroundColor: card, borderColor: line, textStyle: { color: text, fontSize: 12 }, confine: true },
    visualMap: { textStyle: { color: muted } },
  };
}

/** A tooltip's content, as elements so that names stay text. A row is `[name, value, colour]`, the last two optional. */
function tip(title, rows) {
  const line = ([name, value = "", swatch]) => {
    const mark = swatch ? [element("i", { className: "swatch", style: `background:${swatch}` })] : [];
    return element("div", {}, element("span", {}, ...mark, name), element("b", {}, value));
  };
  return element("div", { className: "tip" }, element("b", {}, title), ...rows.map(line));
}

/** The window, in percent, that a key turns `{start, end}` into. */
function zoomedBy(key, { start, end }) {
  const span = end - start;
  const shift = { ArrowLeft: -Math.min(start, span / 4), ArrowRight: Math.min(100 - end, span / 4) }[key];
  if (shift !== undefined) return { start: start + shift, end: end + shift };
  const inset = { "+": span / 6, "=": span / 6, "-": -span / 4, 0: -100 }[key];
  return inset === undefined ? null : { start: Math.max(0, start + inset), end: Math.min(100, end - inset) };
}

/**
 * Draws `makeOption(width)` in a card, and again whenever the theme or the width changes. Returns `draw()` for when the
 * data does, `on(event, handler)` for ECharts' events, `resetZoom()` and `instance()`.
 */
function chart(card, makeOption) {
  const drawing = card.querySelector(".drawing");
  const title = card.querySelector("h3").textContent;
  const handlers = [];
  let instance = null;
  let zoom = null;
  let legend = {};

  const resetZoom = () => instance?.dispatchAction({ type: "dataZoom", start: 0, end: 100 });
  const reset = Object.assign(button("Reset zoom", resetZoom), { hidden: true });
  const on = (event, handler) => {
    handlers.push([event, handler]);
    instance?.on(event, handler);
  };

  function draw() {
    if (drawing.clientWidth === 0 || !card.isConnected) return;
    if (!instance) {
      instance = echarts.init(drawing, theme());
      for (const [event, handler] of handlers) instance.on(event, handler);
    }
    const option = { animation: false, ...makeOption(drawing.clientWidth) };
    if (option.legend) option.legend.selected = legend;
    if (zoom) option.dataZoom = option.dataZoom?.map((each) => ({ ...each, ...zoom }));
    instance.setOption(option, { notMerge: true });
  }

  function restart() {
    instance?.dispose();
    instance = null;
    draw();
  }

  on("legendselectchanged", ({ selected }) => {
    legend = selected;
  });
  on("datazoom", () => {
    const { start, end, startValue, endValue } = instance.getOption().dataZoom[0];
    zoom = start > 0 || end < 100 ? { startValue, endValue } : null;
    reset.hidden = !zoom;
  });
  drawing.addEventListener("keydown", (event) => {
    const current = instance.getOption().dataZoom?.[0];
    const next = current && !event.ctrlKey && !event.metaKey && zoomedBy(event.key, current);
    if (next) {
      event.preventDefault();
      instance.dispatchAction({ type: "dataZoom", ...next });
    }
  });
  // ECharts swallows every turn of the wheel; without Ctrl it should scroll the page.
  for (const wheel of ["wheel", "mousewheel"]) {
    drawing.addEventListener(wheel, (event) => event.ctrlKey || event.stopPropagation(), {
      capture: true,
      passive: true,
    });
  }
  const save = () =>
    Lockstep.download(`${card.id}.png`, instance.getDataURL({ pixelRatio: 2, backgroundColor: colour("var(--card)") }));
  card.querySelector(".tools").append(reset, button("PNG", save));
  Object.assign(drawing, { tabIndex: 0, role: "img", ariaLabel: `Chart: ${title}` });
  document.addEventListener("themechange", restart);
  new ResizeObserver(() => {
    if (drawing.clientWidth > 0 && instance?.getWidth() !== drawing.clientWidth) {
      instance?.resize();
      draw();
    }
  }).observe(drawing);
  draw();
  return { draw, on, resetZoom, instance: () => instance };
}

// A canvas does not follow the print stylesheet, so charts are drawn again: light, and at the width of paper.
const root = document.documentElement;
let themeOnScreen = "";
function prepare(name, printing) {
  root.dataset.theme = name;
  root.classList.toggle("printing", printing);
  document.dispatchEvent(new Event("themechange"));
}
addEventListener("beforeprint", () => {
  themeOnScreen = root.dataset.theme ?? "";
  prepare("light", true);
});
addEventListener("afterprint", () => prepare(themeOnScreen, false));

Object.assign(Lockstep, { chart, colour, tip });
