// Plotly's camera button saves a chart as it stands on the page. This saves it instead with the
// title and key that w2v_ui/widgets/charts.py prepared.

function saveWithTitle(event) {
  const camera = event.target.closest?.('.modebar-btn[data-title^="Download"]');
  const chart = camera?.closest(".js-plotly-plot");
  if (!chart?.layout.meta?.saved) return;
  event.stopPropagation();
  const { download, layout } = chart.layout.meta.saved;
  const figure = { data: chart.data, layout: { ...chart.layout, ...layout } };
  window.Plotly.downloadImage(figure, download);
}

addEventListener("click", saveWithTitle, { capture: true });
