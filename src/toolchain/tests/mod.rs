mod builds;
mod discovery;
mod headers;
mod routing;

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}
