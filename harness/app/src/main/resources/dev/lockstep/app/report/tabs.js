Lockstep.widget("tabs", (card) => {
  let chosen = 0;
  let labels = [];

  function show() {
    const tabs = [...card.querySelectorAll(":scope > .tab")];
    const current = tabs.map((tab) => tab.firstElementChild.textContent);
    if (JSON.stringify(current) !== JSON.stringify(labels)) {
      chosen = Math.max(0, current.indexOf(labels[chosen]));
      labels = current;
      const choose = (index) => {
        chosen = index;
        show();
      };
      card.firstElementChild.replaceChildren(Lockstep.choice("Show", labels, choose, chosen));
    }
    for (const [index, tab] of tabs.entries()) tab.classList.toggle("chosen", index === chosen);
  }

  show();
  return { update: show };
});
