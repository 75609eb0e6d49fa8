// The chart over whatever is open, which stays as it is.
import type { JSX } from "preact";
import { download } from "../api";
import { closeDialog, useModal } from "../controls";
import { dialog } from "../state";
import { transport } from "../transport";
import type { Lang } from "../types";
import { lang, say } from "../words";
import { timed } from "../Working";
import { Chart, type Data } from "./Chart";

/** Where chart.html holds its table, which has no `<` in it. */
const TABLE = /<script id="data"[^>]*>([^<]*)/;
const pages = new Map<Lang, string>();

function ChartDialog({ page, data }: { page: string; data: Data }): JSX.Element {
  const save = (): void => download(new File([page], `ezoc-chart-${data.lang}.html`));
  return (
    <dialog ref={useModal()} class="whole-screen" onClose={closeDialog} aria-label={say("page-chart")}>
      <button class="leave" onClick={closeDialog}>
        {say("page-close")}
      </button>
      <Chart data={data} />
      <div class="chart">
        <button onClick={save}>{say("page-chart-save")}</button>
      </div>
    </dialog>
  );
}

export async function showChart(): Promise<void> {
  const wanted = lang.peek();
  const page = pages.get(wanted) ?? (await timed(transport.chart(wanted)));
  pages.set(wanted, page);
  dialog.value = <ChartDialog page={page} data={JSON.parse(TABLE.exec(page)?.[1] ?? "")} />;
}
