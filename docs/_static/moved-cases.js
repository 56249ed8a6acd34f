// Each case used to be on the list of cases, at #case-ID. Such a link leads on to the case's page.
{
  const forward = () => {
    const link = document.querySelector(".cases li:target a");
    if (link) location.replace(link.href);
  };
  addEventListener("load", forward);
  addEventListener("hashchange", forward);
}
