// The chart as a page of its own.
import { render } from "preact";
import "../base.css";
import { Chart, type Data } from "./Chart";

const data: Data = JSON.parse(document.getElementById("data")?.textContent ?? "");
document.documentElement.lang = data.lang;
render(<Chart data={data} />, document.body.appendChild(document.createElement("div")));
