//! Starts and stops a server: its database, its routes, its workers and its housekeeping.

use std::net::SocketAddr;
use std::time::Duration;

use futures_util::FutureExt;
use tarstuff_solver::Options;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

use crate::api::{self, App, Guard, Limits};
use crate::life::{self, Closing};
use crate::store::Store;
use crate::worker::{self, Crew, Sweeper};
use crate::{Error, listen, workbench};

const HOUSEKEEPING: Duration = Duration::from_secs(60);
/// How long requests in flight have, once the server is told to stop.
const LAST_REQUESTS: Duration = Duration::from_secs(3);

/// What `tarstuff serve` is told.
pub struct Server {
    /// What the page opens, when its address ends in `#given`.
    pub files: Vec<workbench::GivenFile>,
    pub listen: SocketAddr,
    pub database: String,
    pub token: Option<String>,
    /// Names besides `localhost` under which a server on loopback may be asked.
    pub hosts: Vec<String>,
    pub crew: Crew,
    pub max_body: u64,
    pub max_queue: usize,
    pub max_time: Duration,
    /// How long finished jobs are kept, if not for ever.
    pub keep: Option<Duration>,
}

/// Serves until Ctrl-C or SIGTERM. `ready` gets the address once requests are taken.
pub fn serve(server: &Server, ready: impl FnOnce(SocketAddr)) -> Result<(), Error> {
    let guard = Guard::new(server.listen, server.token.as_deref(), &server.hosts)?;
    life::run(async {
        let listener =
            TcpListener::bind(server.listen).await.map_err(|it| Error::Listen(server.listen, it))?;
        let address = listener.local_addr()?;
        let store = Store::open(&server.database).await?;
        let terms = server.crew.terms(if store.is_embedded() { Options::default().threads } else { 0 });
        let limits = Limits {
            body: server.max_body,
            queue: server.max_queue,
            time_limit: server.max_time.as_secs_f64(),
            memory_limit: terms.memory,
            threads: terms.threads,
        };
        let closing = Closing::on_signal()?;
        let app = App::new(store.clone(), Sweeper::new(&store, terms), limits, closing.clone());
        let routes = api::router(app, guard, workbench::router(&server.files));
        let workers = worker::employ(&store, terms, &closing);
        info!(%address, database = store.name, workers = terms.workers, "listening");
        if terms.workers == 0 {
            info!("this server has no workers of its own, so jobs wait for `tarstuff worker`");
        }
        ready(address);
        tokio::select! {
            () = listen::answer(listener, routes, closing.clone()) => {}
            () = closing.begins().then(|()| sleep(LAST_REQUESTS)) => {}
            () = keep_house(&store, server.keep) => {}
        }
        workers.join_all().await;
        _ = timeout(LAST_REQUESTS, store.close()).await;
        Ok(())
    })
}

async fn keep_house(store: &Store, keep: Option<Duration>) {
    loop {
        let swept = async {
            store.sweep_queue().await?;
            if let Some(age) = keep { store.forget(age).await } else { Ok(0) }
        };
        match swept.await {
            Ok(0) => {}
            Ok(jobs) => info!(jobs, "forgot old jobs"),
            Err(error) => warn!(%error, "housekeeping failed"),
        }
        sleep(HOUSEKEEPING).await;
    }
}
