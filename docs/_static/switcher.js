// Makes the language links keep the anchor and the search. Without it they still keep the page.
{
  const switcher = document.querySelector(".switcher");
  const follow = () => {
    for (const link of switcher.querySelectorAll("a")) {
      link.search = location.search;
      link.hash = location.hash;
    }
  };
  follow();
  addEventListener("hashchange", follow);
  switcher.addEventListener("toggle", follow);
  addEventListener("click", (event) => {
    if (!switcher.contains(event.target)) switcher.open = false;
  });
}
