//! One SQL for both databases. Statements are constants, so users' text only ever travels as a parameter.

use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Postgres, Result, Sqlite};

/// The value of `$1`, `$2` and so on.
#[derive(Clone, Copy)]
pub(super) enum Param<'a> {
    Number(Option<i64>),
    Text(&'a str),
    Bytes(&'a [u8]),
}

impl From<i64> for Param<'_> {
    fn from(number: i64) -> Self {
        Self::Number(Some(number))
    }
}

impl From<Option<i64>> for Param<'_> {
    fn from(number: Option<i64>) -> Self {
        Self::Number(number)
    }
}

impl<'a> From<&'a str> for Param<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<&'a String> for Param<'a> {
    fn from(text: &'a String) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<&'a [u8]> for Param<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self::Bytes(bytes)
    }
}

macro_rules! params {
    ($($value:expr),*) => { &[$($crate::store::sql::Param::from($value)),*] };
}
pub(super) use params;

macro_rules! bind {
    ($query:expr, $params:expr) => {
        $params.iter().fold($query, |query, param| match *param {
            Param::Number(number) => query.bind(number),
            Param::Text(text) => query.bind(text),
            Param::Bytes(bytes) => query.bind(bytes),
        })
    };
}

/// What can be read from a row of either database.
pub(super) trait Readable:
    for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin
{
}

impl<T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin> Readable for T {}

/// Rolled back when dropped.
pub(super) enum Transaction {
    Sqlite(sqlx::Transaction<'static, Sqlite>),
    Postgres(sqlx::Transaction<'static, Postgres>),
}

impl Transaction {
    /// Returns how many rows changed.
    pub(super) async fn run(&mut self, sql: &'static str, params: &[Param<'_>]) -> Result<u64> {
        Ok(match self {
            Self::Sqlite(it) => bind!(sqlx::query(sql), params).execute(&mut **it).await?.rows_affected(),
            Self::Postgres(it) => bind!(sqlx::query(sql), params).execute(&mut **it).await?.rows_affected(),
        })
    }

    pub(super) async fn rows<T: Readable>(
        &mut self,
        sql: &'static str,
        params: &[Param<'_>],
    ) -> Result<Vec<T>> {
        match self {
            Self::Sqlite(it) => bind!(sqlx::query_as(sql), params).fetch_all(&mut **it).await,
            Self::Postgres(it) => bind!(sqlx::query_as(sql), params).fetch_all(&mut **it).await,
        }
    }

    pub(super) async fn row<T: Readable>(
        &mut self,
        sql: &'static str,
        params: &[Param<'_>],
    ) -> Result<Option<T>> {
        Ok(self.rows(sql, params).await?.pop())
    }

    pub(super) async fn count(&mut self, sql: &'static str, params: &[Param<'_>]) -> Result<i64> {
        Ok(self.row(sql, params).await?.map_or(0, |(count,)| count))
    }

    pub(super) async fn commit(self) -> Result<()> {
        match self {
            Self::Sqlite(it) => it.commit().await,
            Self::Postgres(it) => it.commit().await,
        }
    }
}
