// What all our scripts share. Text always goes in as text, never as HTML.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A message in the page's language, from one of the page's `.words` elements.
function say(name, values = {}) {
  const holder = [...document.querySelectorAll(".words")].find(({ dataset }) => name in dataset);
  return holder.dataset[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
}
