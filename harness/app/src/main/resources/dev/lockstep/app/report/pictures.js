// Grey images with what they are and what the model took them for.
const { element } = Lockstep;

function canvasOf(pixels, width) {
  const levels = Lockstep.bytes(pixels);
  const image = new ImageData(width, levels.length / width);
  for (const [i, level] of levels.entries()) image.data.set([level, level, level, 255], 4 * i);
  const canvas = element("canvas", { width, height: image.height, ariaHidden: "true" });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

Lockstep.widget("pictures", (card, first) => {
  const gallery = card.querySelector(".drawing");
  gallery.classList.add("pictures");
  const update = ({ width, pictures }) => {
    const tile = ({ pixels, actual, predicted, confidence }) =>
      element(
        "div",
        {},
        canvasOf(pixels, width),
        element("b", {}, actual),
        element("span", {}, `taken for ${predicted}, ${confidence}`),
      );
    gallery.replaceChildren(...pictures.map(tile));
  };
  update(first);
  return { update };
});
