/** The site's build copies the file, and gives its path from the importing script. */
declare module "*.wasm" {
  const path: string;
  export default path;
}
