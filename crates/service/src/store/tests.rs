//! What the real program cannot be made to do on cue.

use tempfile::TempDir;

use super::*;

async fn open(folder: &TempDir) -> Result<Store, crate::Error> {
    Store::open(&format!("sqlite://{}/jobs.sqlite", folder.path().display())).await
}

fn job() -> NewJob {
    let puzzle = NewPuzzle { name: String::new(), order: Ok(b"{}".to_vec()), checkpoint: None };
    NewJob { id: "job".to_owned(), kind: "solve", batch: "batch".to_owned(), puzzles: vec![puzzle] }
}

async fn tickets(store: &Store) -> Vec<String> {
    let rows = store.read().await.unwrap().rows("SELECT ticket FROM tarstuff_puzzles", &[]).await.unwrap();
    rows.into_iter().map(|(ticket,)| ticket).collect()
}

fn done(value: u32) -> Ending {
    Ending::Done { line: format!(r#"{{"value": {value}}}"#), certificate: None, checkpoint: None }
}

#[tokio::test]
async fn only_the_latest_delivery_writes_and_it_begins_at_the_last_checkpoint() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await.unwrap();
    store.submit_once(&job()).await.unwrap();
    let ticket = &tickets(&store).await[0];
    let first = store.claim(ticket).await.unwrap().unwrap();
    store.checkpoint(&first.lease, b"halfway").await.unwrap();
    let second = store.claim(ticket).await.unwrap().unwrap();
    assert_eq!((second.attempt, second.checkpoint.as_deref()), (2, Some(&b"halfway"[..])));
    assert!(store.tenure(&first.lease).await.unwrap() == Tenure::TakenOver);
    for (lease, value) in [(&first.lease, 1), (&second.lease, 2), (&second.lease, 3), (&first.lease, 4)] {
        store.end(lease, &done(value)).await.unwrap();
    }
    assert_eq!(store.job("job").await.unwrap().unwrap().results[0]["value"], 2);
    assert!(store.claim(ticket).await.unwrap().is_none());
}

#[tokio::test]
async fn a_job_submitted_again_is_found_unless_it_was_cancelled() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await.unwrap();
    store.submit_once(&job()).await.unwrap();
    let first = tickets(&store).await;
    store.submit_once(&job()).await.unwrap();
    assert_eq!(tickets(&store).await, first);
    store.cancel("job").await.unwrap();
    assert_eq!(store.read().await.unwrap().count("SELECT COUNT(*) FROM Jobs", &[]).await.unwrap(), 0);
    store.submit_once(&job()).await.unwrap();
    assert!(store.claim(&first[0]).await.unwrap().is_none());
    assert!(store.claim(&tickets(&store).await[0]).await.unwrap().is_some());
}

#[tokio::test]
async fn only_a_write_waits_for_the_disk() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await.unwrap();
    drop(store.write().await.unwrap());
    const NORMAL: i64 = 1;
    assert_eq!(store.jot().await.unwrap().count("PRAGMA synchronous", &[]).await.unwrap(), NORMAL);
    let mut transaction = store.write().await.unwrap();
    const FULL: i64 = 2;
    assert_eq!(transaction.count("PRAGMA synchronous", &[]).await.unwrap(), FULL);
    assert_eq!(transaction.count("PRAGMA fullfsync", &[]).await.unwrap(), 1);
}

#[tokio::test]
async fn a_later_schema_is_refused() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await.unwrap();
    let mut transaction = store.write().await.unwrap();
    transaction.run("UPDATE tarstuff_schema SET version = 1000", &[]).await.unwrap();
    transaction.commit().await.unwrap();
    let refusal = open(&folder).await.err().unwrap().to_string();
    assert!(refusal.contains("version 1000") && refusal.contains("later tarstuff"), "{refusal}");
}
