import type { ReportData } from "./report.js";

/** One page that needs no network. `script` is the bundle of view/page.ts, which sets all of the users' text. */
export function reportPage(report: ReportData, script: string): string {
  const data = JSON.stringify(report).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>bayesfold report</title>
<style>
@media screen { :root { color-scheme: light dark; background: #f4f5f8; background: light-dark(#f4f5f8, #11141c) } }
@page { margin: 12mm 8mm }
</style>
</head>
<body style="margin: 0">
<main style="max-width: 1120px; margin: auto; padding: 28px 16px"><noscript>This report needs JavaScript.</noscript></main>
<script type="application/json" id="report">${data}</script>
<script>${script}</script>
</body>
</html>
`;
}
