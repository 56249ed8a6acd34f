// Lets the keyboard enter and leave the menus, and reach whatever scrolls.
{
  const drawers = [...document.querySelectorAll("#lside, #rside, #head-nav")];
  const isOpen = (drawer) => drawer.getAttribute("aria-hidden") === "false" && opener(drawer).checkVisibility();
  const opener = (drawer) => document.querySelector(`button[aria-controls=${drawer.id}]:not(.rside-close)`);

  // The theme opens and closes a drawer by its aria-hidden, and leaves the focus where it was.
  for (const drawer of drawers) {
    new MutationObserver(() => {
      if (isOpen(drawer)) drawer.querySelector("a, button, input, summary").focus({ preventScroll: true });
      else if (drawer.getAttribute("aria-hidden") === "true") {
        drawer.removeAttribute("aria-hidden"); // in a wide window it stays on show
        if ([document.body, drawer].includes(document.activeElement.closest(`#${drawer.id}, body`))) {
          opener(drawer).focus({ preventScroll: true });
        }
      }
    }).observe(drawer, { attributeFilter: ["aria-hidden"] });
  }

  addEventListener("focusin", ({ target }) => {
    const left = drawers.find((drawer) => isOpen(drawer) && !drawer.contains(target) && target !== opener(drawer));
    if (left) opener(left).click();
  });

  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    const switcher = document.querySelector(".switcher[open]");
    if (switcher) {
      switcher.open = false;
      switcher.querySelector("summary").focus();
    } else drawers.filter(isOpen).forEach((drawer) => opener(drawer).click());
  });

  const sizes = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth || target.scrollHeight > target.clientHeight) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  for (const box of document.querySelectorAll("#content :is(pre, .scrolls, .table-wrapper)")) sizes.observe(box);
}
