// The API's reference page.

const main = document.getElementById("reference");
document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);
SwaggerUIBundle({ domNode: main, url: main.dataset.schema, syntaxHighlight: false, defaultModelsExpandDepth: -1 });
