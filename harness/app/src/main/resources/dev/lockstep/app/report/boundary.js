// Two-feature data with a model's decision regions, frame by frame. The Java class BoundarySection describes the animation.
const { button, colour, element, floats, tip } = Lockstep;
const { frame, number } = Lockstep.axes;
const SYMBOLS = ["circle", "triangle", "rect", "diamond"];
const MULTIPLICATIONS_A_FRAME = 1e7;

const elementwise = (activate) => (inputs, outputs) => {
  for (let i = 0; i < inputs.length; i++) outputs[i] = activate(inputs[i]);
};

/** Each kind of layer's forward pass for one row, which fills the outputs. */
const LAYERS = {
  dense(inputs, outputs, parameters, { weight, bias }) {
    for (let unit = 0, at = weight; unit < outputs.length; unit++) {
      let z = parameters[bias + unit];
      for (let i = 0; i < inputs.length; i++) z += parameters[at++] * inputs[i];
      outputs[unit] = z;
    }
  },
  relu: elementwise((z) => Math.max(0, z)),
  sigmoid: elementwise((z) => 1 / (1 + Math.exp(-z))),
  tanh: elementwise(Math.tanh),
};

// Purple and vermilion come first, since blue, orange and green stand for the usual implementations.
const classColour = (label) => colour(`var(--series-${[6, 3, 5, 2, 4, 1, 7, 0][label % 8]})`);

/** A function from a point to its class, or to -1 where the outputs are not numbers. */
function classifier({ layers, perceptron }, parameters) {
  const steps = layers.map(({ kind, outputs, offsets }) => ({
    forward: LAYERS[kind],
    outputs: new Float64Array(outputs),
    offsets,
  }));
  return (point) => {
    let inputs = point;
    for (const { forward, outputs, offsets } of steps) {
      forward(inputs, outputs, parameters, offsets);
      inputs = outputs;
    }
    if (inputs.some(Number.isNaN)) return -1;
    return perceptron ? Number(inputs[0] > 0) : inputs.indexOf(Math.max(...inputs));
  };
}

/** The points' range on one axis, with a margin. */
function extent(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = (high - low || 1) * (values.length > 20 ? 0.06 : 0.25);
  return { min: low - margin, max: high + margin };
}

function regions(animation, parameters, x, y) {
  const size = Math.round(Math.min(240, Math.max(40, Math.sqrt(MULTIPLICATIONS_A_FRAME / parameters.length))));
  const classify = classifier(animation, parameters);
  const tints = animation.classes.map((_, label) => [
    ...classColour(label)
      .match(/[\d.]+/g)
      .slice(0, 3),
    60,
  ]);
  const image = new ImageData(size, size);
  for (let pixel = 0; pixel < size * size; pixel++) {
    const across = ((pixel % size) + 0.5) / size;
    const down = (Math.floor(pixel / size) + 0.5) / size;
    const label = classify([x.min + across * (x.max - x.min), y.max - down * (y.max - y.min)]);
    if (label >= 0) image.data.set(tints[label], 4 * pixel);
  }
  const canvas = element("canvas", { width: size, height: size });
  canvas.getContext("2d").putImageData(image, 0, 0);
  const renderItem = ({ coordSys: { x, y, width, height } }) => ({
    type: "image",
    style: { image: canvas, x, y, width, height },
  });
  return { type: "custom", data: [[x.min, y.min]], renderItem, silent: true, z: 1 };
}

/** The line w·x + b = 0, solved for whichever coordinate keeps it finite. With w = 0 there is none. */
function separatingLine([w1, w2, b], x, y) {
  const steep = Math.abs(w1) > Math.abs(w2);
  const ends = steep
    ? [y.min, y.max].map((at) => [-(b + w2 * at) / w1, at])
    : [x.min, x.max].map((at) => [at, -(b + w1 * at) / w2]);
  const data = ends.flat().every(Number.isFinite) ? ends : [];
  return {
    id: "line",
    type: "line",
    data,
    symbol: "none",
    silent: true,
    lineStyle: { color: colour("var(--text)"), width: 2 },
  };
}

function rows({ classes, points }) {
  const symbolSize = points.length > 200 ? 5 : points.length > 20 ? 8 : 15;
  return classes.flatMap((name, label) =>
    [false, true].map((test) => ({
      type: "scatter",
      name,
      symbol: SYMBOLS[label % SYMBOLS.length],
      symbolSize,
      itemStyle: { color: test ? "transparent" : classColour(label), borderColor: classColour(label), opacity: 1 },
      data: points.filter((point) => point.label === label && point.test === test).map(({ x, y }) => [x, y]),
    })),
  );
}

function option(animation, shown, width) {
  const parameters = floats(shown.parameters);
  const [x, y] = ["x", "y"].map((key) => extent(animation.points.map((point) => point[key])));
  const base = frame(...animation.axes.map((name) => ({ name, scale: "linear" })), animation.classes, width);
  for (const [axis, range] of [
    [base.xAxis, x],
    [base.yAxis, y],
  ]) {
    Object.assign(axis, range, { splitLine: { show: false } });
    Object.assign(axis.axisLabel, { showMinLabel: false, showMaxLabel: false });
  }
  base.legend.itemWidth = base.legend.itemHeight;
  const series = [regions(animation, parameters, x, y), ...rows(animation)];
  if (animation.perceptron) series.push(separatingLine(parameters, x, y));
  if (shown.cause) {
    const itemStyle = { color: "transparent", borderColor: colour("var(--text)"), borderWidth: 2, opacity: 1 };
    series.push({
      id: "cause",
      type: "scatter",
      data: [[shown.cause.x, shown.cause.y]],
      symbolSize: 28,
      silent: true,
      itemStyle,
    });
  }
  const formatter = ({ seriesName, value }) =>
    tip(
      seriesName,
      animation.axes.map((name, i) => [name, number(value[i])]),
    );
  return { ...base, tooltip: { formatter }, series };
}

function caption({ perceptron, classes }, { epoch, row, cause, result, parameters }, index) {
  if (!perceptron) return epoch === 0 ? "Before training." : `After epoch ${epoch}: ${result}.`;
  const [w1, w2, b] = floats(parameters);
  const where = cause ? ` at (${number(cause.x, 3)}, ${number(cause.y, 3)}), of class ${classes[cause.label]}` : "";
  const moment =
    index === 0
      ? "Before training"
      : row < 0
        ? `Epoch ${epoch}`
        : `Update ${index}, in epoch ${epoch}, from row ${row + 1}${where}`;
  const noLine =
    w1 === 0 && w2 === 0 ? ` With w = 0 there is no line: every point gets class ${classes[Number(b > 0)]}.` : "";
  return `${moment}: w = (${number(w1, 4)}, ${number(w2, 4)}), b = ${number(b, 4)}.${noLine}`;
}

Lockstep.widget("boundary", (card, first) => {
  let animation = first;
  let timer = null;
  const last = () => animation.frames.length - 1;
  const slider = element("input", { type: "range", min: 0, max: last(), ariaLabel: "Frame" });
  slider.value = last();
  const readout = element("p", { className: "readout" });
  const chart = Lockstep.chart(card, (width) => option(animation, animation.frames[slider.valueAsNumber], width));

  function show(index) {
    slider.value = index;
    readout.textContent = caption(animation, animation.frames[slider.valueAsNumber], slider.valueAsNumber);
    slider.ariaValueText = readout.textContent;
    chart.draw();
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    toggle.textContent = "Play";
  }

  function play() {
    if (slider.valueAsNumber === last()) show(0);
    toggle.textContent = "Pause";
    const advance = () => {
      show(slider.valueAsNumber + 1);
      if (slider.valueAsNumber === last()) pause();
    };
    timer = setInterval(advance, animation.perceptron ? 700 : 180);
  }

  const toggle = button("Play", () => (timer === null ? play() : pause()));
  slider.addEventListener("input", () => {
    pause();
    show(slider.valueAsNumber);
  });
  card.querySelector(".controls").append(toggle, slider);
  card.querySelector(".drawing").after(readout);
  show(last());
  return {
    update(data) {
      animation = data;
      slider.max = last();
      show(slider.valueAsNumber);
    },
  };
});
