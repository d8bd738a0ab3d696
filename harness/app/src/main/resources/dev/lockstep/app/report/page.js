// What every page has: widgets, the selection, the theme, and small helpers for building controls.
const builders = new Map();
const mounted = new WeakMap();
const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
let selected = new Set();

/** Makes an element. Strings among the children become text, never markup. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(label, onclick) {
  return element("button", { type: "button", onclick }, label);
}

/** A row of buttons of which one is pressed. `onChoose` gets the index of its label. */
function choice(name, labels, onChoose, chosen = 0) {
  const group = element("span", { className: "choice", role: "group", ariaLabel: name });
  const press = (index) => {
    for (const [i, each] of [...group.children].entries()) each.ariaPressed = String(i === index);
  };
  for (const [index, label] of labels.entries()) {
    group.append(
      button(label, () => {
        press(index);
        onChoose(index);
      }),
    );
  }
  press(chosen);
  return group;
}

function download(name, href) {
  element("a", { download: name, href }).click();
}

const bytes = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

function floats(base64) {
  const view = new DataView(bytes(base64).buffer);
  return Array.from({ length: view.byteLength / 4 }, (_, i) => view.getFloat32(4 * i));
}

function dataOf(card) {
  const json = card.querySelector(":scope > script");
  return json ? JSON.parse(json.textContent) : undefined;
}

function mount(scope) {
  for (const card of [scope, ...scope.querySelectorAll("[data-widget]")]) {
    if (card.dataset.widget && !mounted.has(card)) {
      mounted.set(card, builders.get(card.dataset.widget)(card, dataOf(card)) ?? {});
    }
  }
}

function announceTheme() {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches;
  const toggle = document.getElementById("theme");
  toggle.textContent = dark ? "Light" : "Dark";
  toggle.onclick = () => {
    root.dataset.theme = dark ? "light" : "dark";
    announceTheme();
    localStorage.setItem("lockstep-theme", root.dataset.theme);
  };
  document.dispatchEvent(new Event("themechange"));
}

globalThis.Lockstep = {
  element,
  button,
  choice,
  download,
  mount,
  bytes,
  floats,
  /** Registers `build(card, data)`, which may return `{ update(data, freshCard) }` to follow a live page. */
  widget: (name, build) => builders.set(name, build),
  update: (card, fresh) => mounted.get(card).update(dataOf(fresh), fresh),
  canUpdate: (card) => mounted.get(card)?.update !== undefined,
  /** The keys of the ticked rows, shared by the page's tables and charts. */
  selection: {
    get: () => selected,
    set(keys) {
      selected = new Set(keys);
      document.dispatchEvent(new Event("keyschange"));
    },
    onChange: (listener) => document.addEventListener("keyschange", listener),
  },
};

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) {
    navigator.clipboard.writeText(target.closest("figure").querySelector("pre").textContent);
  }
});

document.addEventListener("DOMContentLoaded", () => {
  try {
    root.dataset.theme = localStorage.getItem("lockstep-theme") ?? "";
  } catch {
    // A sandboxed viewer, such as a CI server's, has no storage; the system's theme holds.
  }
  announceTheme();
  systemIsDark.addEventListener("change", announceTheme);
  mount(document.body);
  root.dataset.ready = "true";
});
