//! `ezoc serve`: the page and its JSON routes, for this machine alone.

use std::collections::HashMap;
use std::future::poll_fn;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};

use axum::Router;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{self, DefaultBodyLimit, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use clap::Args;
use ezoc_api::{Error, Lang, Referee, Service};
use ezoc_files::{BUILT_IN_SCENARIOS, Store};
use ezoc_words::{Words, msg};

use crate::output::{Output, Verdict, language};

const USUAL_PORT: u16 = 1941;
const JSON: &str = "application/json";
const BYTES: &str = "application/octet-stream";
const HTML: &str = "text/html; charset=utf-8";
const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'";
/// The chart page is one file, so its script and style stand in it.
const CHART_POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

#[derive(Debug, Default, Args)]
pub struct ServeArgs {
    scenario: Option<PathBuf>,
    #[arg(long)]
    port: Option<u16>,
    #[arg(long)]
    no_open: bool,
    #[arg(long)]
    folder: Option<PathBuf>,
}

struct Server {
    service: Mutex<Service>,
    chart_pages: Mutex<HashMap<Lang, String>>,
    port: u16,
    /// What the page starts with, as JSON.
    start: String,
}

/// The folder to serve, and the scenario's name within it. A file outside the current folder brings its own.
fn locate(scenario: Option<&Path>, folder: Option<PathBuf>) -> (PathBuf, Option<PathBuf>) {
    let chosen = folder.clone().unwrap_or_else(|| ".".into());
    let store = Store::default();
    let Some(file) = scenario.filter(|file| store.is_file(file)).and_then(|file| store.locate(file).ok()) else {
        return (chosen, scenario.map(Path::to_owned));
    };
    match store.locate(&chosen).ok().and_then(|root| file.strip_prefix(root).ok()) {
        Some(within) => (chosen, Some(within.to_owned())),
        None if folder.is_some() => (chosen, Some(file)),
        None => (file.parent().map_or(chosen, Path::to_owned), file.file_name().map(PathBuf::from)),
    }
}

pub fn run(arguments: ServeArgs, output: &Output) -> Result<Verdict, Error> {
    let (folder, scenario) = locate(arguments.scenario.as_deref(), arguments.folder);
    let referee = output.referee().within(&folder)?;
    if let Some(scenario) =
        scenario.as_ref().filter(|scenario| BUILT_IN_SCENARIOS.iter().all(|name| scenario.as_os_str() != *name))
    {
        output.warn(referee.open(scenario)?.warnings());
    }
    let failed = |error: std::io::Error| {
        output.error(msg!(ServeFailed {
            port: arguments.port.unwrap_or(USUAL_PORT).to_string(),
            cause: error.to_string()
        }))
    };
    let bind = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = arguments.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind).map_err(failed)?;
    let port = listener.local_addr().map_err(failed)?.port();
    let address = format!("http://127.0.0.1:{port}/");
    let start =
        serde_json::json!({ "scenario": scenario.as_ref().map(|path| path.to_string_lossy()), "lang": output.words.0, "largest": Service::MAX_FILE >> 20 })
            .to_string();
    let server =
        Arc::new(Server { service: Mutex::new(Service::new(referee)), chart_pages: Mutex::default(), port, start });
    let shown = std::path::absolute(&folder).unwrap_or(folder).display().to_string();
    output.print(&if output.json {
        serde_json::json!({ "url": address }).to_string()
    } else {
        output.words.say(msg!(ServeReady { url: &address, folder: shown }))
    })?;
    if !arguments.no_open {
        // With no browser to open, the address above is enough.
        let _ = open::that_detached(&address);
    }
    let serving = async {
        listener.set_nonblocking(true)?;
        axum::serve(tokio::net::TcpListener::from_std(listener)?, router(server)).await
    };
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .and_then(|runtime| runtime.block_on(serving))
        .map_err(failed)?;
    Ok(Verdict::Yes)
}

fn typed(kind: &'static str, body: impl IntoResponse) -> Response {
    ([(header::CONTENT_TYPE, kind)], body).into_response()
}

fn router(server: Arc<Server>) -> Router {
    let words = async |extract::Path(lang): extract::Path<String>| {
        typed("text/plain; charset=utf-8", Words(language(&lang).unwrap_or_default()).source())
    };
    Router::new()
        .route("/", get(async || typed(HTML, include_str!("../page/index.html"))))
        .route("/app.js", get(async || typed("text/javascript; charset=utf-8", include_str!("../page/app.js"))))
        .route("/app.css", get(async || typed("text/css; charset=utf-8", include_str!("../page/app.css"))))
        .route(
            "/font/{weight}",
            get(async |extract::Path(weight): extract::Path<String>| {
                typed("font/ttf", ezoc_draw::FONTS[usize::from(weight == "bold")])
            }),
        )
        .route("/start", get(async |State(server): State<Arc<Server>>| typed(JSON, server.start.clone())))
        .route("/words/{lang}", get(words))
        .route("/chart/{lang}", get(chart_page))
        .route("/api/schema", get(async || typed(JSON, Service::schema())))
        .route("/api/{request}", post(answer))
        .route("/page/{request}", post(exchange))
        .route("/file/{lang}/{name}", post(receive))
        .layer(DefaultBodyLimit::max(Service::MAX_REQUEST))
        .layer(from_fn_with_state(server.clone(), guard))
        .with_state(server)
}

/// Other sites can make a browser call this machine, but not under our own host name and origin.
async fn guard(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let headers = request.headers().clone();
    let named = |name: HeaderName| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let ours = |host: &str| {
        let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port.parse() == Ok(server.port)
    };
    if !named(header::HOST).is_some_and(ours)
        || !named(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://").is_some_and(ours))
    {
        return StatusCode::FORBIDDEN.into_response();
    }
    let limit = if request.uri().path().starts_with("/file/") { Service::MAX_FILE } else { Service::MAX_REQUEST };
    if named(header::CONTENT_LENGTH)
        .and_then(|length| length.parse::<u64>().ok())
        .is_some_and(|length| length > limit as u64)
    {
        return StatusCode::PAYLOAD_TOO_LARGE.into_response();
    }
    let policy = if request.uri().path().starts_with("/chart/") { CHART_POLICY } else { POLICY };
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn off_thread<T: IntoResponse + Send + 'static>(
    kind: &'static str,
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Response {
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(body)) => typed(kind, body),
        Ok(Err(error)) => {
            (StatusCode::BAD_REQUEST, typed(JSON, serde_json::to_string(&error).unwrap_or_default())).into_response()
        }
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

async fn answer(
    State(server): State<Arc<Server>>,
    extract::Path(request): extract::Path<String>,
    body: String,
) -> Response {
    off_thread(JSON, move || {
        server.service.lock().unwrap_or_else(PoisonError::into_inner).answer_as(Some(&request), &body)
    })
    .await
}

/// The page's own route, by which files pass as bytes. Programs use `/api`.
async fn exchange(
    State(server): State<Arc<Server>>,
    extract::Path(request): extract::Path<String>,
    body: Bytes,
) -> Response {
    off_thread(BYTES, move || server.service.lock().unwrap_or_else(PoisonError::into_inner).exchange(&request, &body))
        .await
}

/// A file's bytes as they are. They are gathered in one place, as a module may take half the memory that there is.
async fn receive(
    State(server): State<Arc<Server>>,
    extract::Path((lang, name)): extract::Path<(String, String)>,
    mut body: Body,
) -> Response {
    let mut bytes = Vec::with_capacity(body.size_hint().lower() as usize);
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        let Ok(frame) = frame else { return StatusCode::BAD_REQUEST.into_response() };
        bytes.extend_from_slice(&frame.into_data().unwrap_or_default());
        if bytes.len() > Service::MAX_FILE {
            return StatusCode::PAYLOAD_TOO_LARGE.into_response();
        }
    }
    off_thread(JSON, move || {
        server.service.lock().unwrap_or_else(PoisonError::into_inner).receive(&name, &bytes, language(&lang))
    })
    .await
}

async fn chart_page(State(server): State<Arc<Server>>, extract::Path(lang): extract::Path<String>) -> Response {
    let lang = language(&lang).unwrap_or_default();
    off_thread(HTML, move || {
        let mut pages = server.chart_pages.lock().unwrap_or_else(PoisonError::into_inner);
        let page = pages.remove(&lang).map_or_else(|| Referee::default().lang(lang).chart_page("chart"), Ok)?;
        Ok(pages.entry(lang).or_insert(page).clone())
    })
    .await
}
