//! The page's files, embedded in the program. No path of a request reaches the file system.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files! {
    "index.html" "icon.svg" "OFL.txt"
    "style/base.css" "style/board.css" "style/panels.css"
    "api.js" "builds.js" "dom.js" "editor.js" "fen.js" "game.js" "main.js" "rules.js" "state.js"
    "toolbar.js" "words.js"
    "board/board.js" "board/diagram.js" "board/figures.js" "board/glyphs.js"
    "tabs/analyse.js" "tabs/histogram.js" "tabs/hunt.js" "tabs/new-man.js" "tabs/play.js"
    "tabs/problems.js" "tabs/search.js" "tabs/setup.js" "tabs/statistics.js"
};

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |router, &(name, text)| {
        let path = format!("/{}", name.trim_end_matches("index.html"));
        let file = ([(CONTENT_TYPE, media_type(name))], text);
        router.route(&path, get(async move || file))
    })
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    }
}
