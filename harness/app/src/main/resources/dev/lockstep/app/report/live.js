// Follows the store: fetches this page again when it has changed, and mends only the parts that differ.
const POLL_MILLISECONDS = 1000;
const badge = document.getElementById("live");
const scripts = new Set([...document.querySelectorAll("body > script")].map((script) => script.textContent));
let version = null;

const sameKind = (a, b) =>
  a.tagName === b.tagName && a.id === b.id && a.hasAttribute("data-container") === b.hasAttribute("data-container");

function patch(old, fresh) {
  if (old.hasAttribute("data-container")) patchChildren(old, fresh);
  if (Lockstep.canUpdate(old)) {
    for (const text of [":scope > figcaption > h3", ":scope > .note"]) {
      old.querySelector(text)?.replaceChildren(fresh.querySelector(text).textContent);
    }
    const drawing = old.querySelector(":scope > .drawing");
    if (drawing) drawing.style.height = fresh.querySelector(".drawing").style.height;
    Lockstep.update(old, fresh);
  } else if (!old.matches("[data-container], [data-keep]") && !old.isEqualNode(fresh)) {
    old.replaceWith(fresh);
    Lockstep.mount(fresh);
  }
}

function patchChildren(old, fresh) {
  const wanted = [...fresh.children];
  for (const [index, child] of wanted.entries()) {
    const rest = [...old.children].slice(index);
    const match = rest.findIndex((candidate) => sameKind(candidate, child));
    if (match < 0) {
      old.insertBefore(child, rest[0] ?? null);
      Lockstep.mount(child);
    } else {
      if (match > 0) old.insertBefore(rest[match], rest[0]);
      patch(rest[match], child);
    }
  }
  for (const extra of [...old.children].slice(wanted.length)) extra.remove();
}

/** A page may gain a kind of chart as results come in. The braces keep each script's names to itself. */
function adoptScripts(fresh) {
  for (const { textContent } of fresh.querySelectorAll("body > script")) {
    if (!scripts.has(textContent)) document.head.append(Lockstep.element("script", {}, `{${textContent}\n}`));
    scripts.add(textContent);
  }
}

async function refresh() {
  const response = await fetch(location.pathname, {
    cache: "no-store",
    headers: version ? { "If-None-Match": version } : {},
  });
  if (response.status === 304) return;
  if (!response.ok) throw new Error(response.statusText);
  version = response.headers.get("ETag");
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  adoptScripts(fresh);
  patchChildren(document.querySelector("nav"), fresh.querySelector("nav"));
  patchChildren(document.querySelector("main"), fresh.querySelector("main"));
}

async function poll() {
  const answered =
    document.hidden ||
    (await refresh().then(
      () => true,
      () => false,
    ));
  badge.textContent = answered ? "live" : "not updating";
  badge.className = answered ? "badge good" : "badge warning";
  setTimeout(poll, POLL_MILLISECONDS);
}

setTimeout(poll, POLL_MILLISECONDS);
