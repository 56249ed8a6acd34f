// Makes the language links keep the reader's place. Without it they still keep the page.
// A page has the same blocks in every language, so a place is a block and its height in the window.
{
  const switcher = document.querySelector(".switcher");
  const all = (selector) => [...document.querySelectorAll(`#content :is(${selector})`)];
  const blocks = () => all("h1, h2, h3, p, pre, tr, dt, li, summary").filter((one) => !one.closest(".for-language"));
  const edge = () => document.querySelector(".sy-head").getBoundingClientRect().bottom;
  const top = (element) => element.getBoundingClientRect().top;
  const inView = (element) => element.checkVisibility() && top(element) >= edge() && top(element) < innerHeight;

  // The anchor that the reader came by, while it is in view; or else the last one that was passed.
  const anchor = () => {
    const target = document.querySelector(":target");
    if (target && inView(target)) return target.id;
    const line = edge() + innerHeight / 5;
    const passed = all("[id]").filter((one) => one.checkVisibility() && top(one) < line);
    return (scrollY && passed.at(-1)?.id) || "";
  };

  const follow = () => {
    const hash = anchor();
    for (const link of switcher.querySelectorAll("a")) Object.assign(link, { search: location.search, hash });
  };

  const remember = (link) => {
    const index = blocks().findIndex(inView);
    if (index < 0 || !scrollY) return;
    const open = all("details").map((one) => one.open);
    sessionStorage.place = JSON.stringify({ page: link.pathname, index, top: top(blocks()[index]), open });
  };

  const restore = () => {
    const place = JSON.parse(sessionStorage.place ?? "null");
    sessionStorage.removeItem("place");
    if (place?.page !== location.pathname) return;
    all("details").forEach((one, at) => (one.open = place.open[at]));
    const block = blocks()[place.index];
    if (block) scrollBy({ top: top(block) - place.top, behavior: "instant" });
  };

  switcher.addEventListener("toggle", follow);
  addEventListener("scrollend", follow);
  addEventListener("hashchange", follow);
  addEventListener("load", () => {
    follow();
    restore();
  });
  switcher.addEventListener("click", ({ target }) => {
    follow();
    if (target.matches("a")) remember(target);
  });
  addEventListener("click", ({ target }) => {
    if (!switcher.contains(target)) switcher.open = false;
  });
}
