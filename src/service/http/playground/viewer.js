// Starts Swagger UI on the page at /docs.

const { SwaggerUIBundle } = /** @type {{SwaggerUIBundle: (options: object) => void}} */ (/** @type {unknown} */ (window));

// Left to itself, Swagger UI sends the description to an outside validator.
SwaggerUIBundle({ url: new URL("openapi.json", document.baseURI).href, dom_id: "#viewer", validatorUrl: "none" });

export {};
