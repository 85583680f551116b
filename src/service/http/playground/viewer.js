// Starts Swagger UI on the page at /docs.

const { SwaggerUIBundle } = /** @type {{SwaggerUIBundle: (options: object) => void}} */ (/** @type {unknown} */ (window));

const description = await (await fetch("openapi.json")).json();
// The description's server is `/`, as most tools need. This page knows of any proxy's path prefix.
const servers = [{ url: new URL(document.baseURI).pathname }];

// Left to itself, Swagger UI sends the description to an outside validator.
SwaggerUIBundle({ spec: { ...description, servers }, dom_id: "#viewer", validatorUrl: "none" });

export {};
