// Starts Swagger UI on the page at /docs.

const { SwaggerUIBundle } = /** @type {{SwaggerUIBundle: (options: object) => void}} */ (/** @type {unknown} */ (window));

// The playground's link brings its puzzle along. Going back, where that can be done, keeps the other tabs too.
const back = /** @type {HTMLAnchorElement} */ (document.querySelector("nav a"));
const cameFromThere = document.referrer === back.href && history.length > 1;
back.hash = location.hash;
back.addEventListener("click", (event) => {
  if (!cameFromThere) return;
  event.preventDefault();
  history.back();
});

const description = await (await fetch("openapi.json")).json();
// The description's server is `/`, as most tools need. This page knows of any proxy's path prefix.
const servers = [{ url: new URL(document.baseURI).pathname }];

// Left to itself, Swagger UI sends the description to an outside validator.
SwaggerUIBundle({ spec: { ...description, servers }, dom_id: "#viewer", validatorUrl: "none" });

export {};
