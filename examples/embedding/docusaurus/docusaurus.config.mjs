import remarkSchedscope from "./remark-schedscope.mjs";

const { origin, pathname } = new URL(process.env.SITE_URL ?? "https://example.org/notes/");

export default {
  title: "Scheduling notes",
  url: origin,
  baseUrl: pathname,
  trailingSlash: true,
  scripts: [{ src: `${pathname}embed/schedscope.js`, defer: true }],
  themes: ["@docusaurus/theme-classic"],
  plugins: [
    ["@docusaurus/plugin-content-docs", { routeBasePath: "/", remarkPlugins: [remarkSchedscope] }],
  ],
  themeConfig: { navbar: { title: "Scheduling notes" } },
};
