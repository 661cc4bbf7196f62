export default {
  title: "Runbooks",
  base: "/docs/",
  head: [["script", { defer: "", src: "/docs/kubewhen/kubewhen.js" }]],
  markdown: { languageAlias: { kubewhen: "yaml" } },
};
