//! A batch from beginning to end.

use std::io;

use crate::batch::{Batch, News, Venue};
use crate::folder::Folder;
use crate::journal::Journal;
use crate::roster::Roster;
use crate::survey::{self, Overview};
use crate::totals::Totals;
use crate::{reports, shift};

impl Batch {
    /// An error ends the batch. What was reported before it is kept.
    pub fn run(&self, venue: Venue, hear: &mut dyn FnMut(News)) -> io::Result<Totals> {
        let (folder, roster, journal, mut totals) = self.work(venue, hear)?;
        reports::write(&folder, &roster, journal, &mut totals, self.settings.threads)?;
        Ok(totals)
    }

    /// The same for a batch whose selection asks for a survey.
    pub fn survey(&self, venue: Venue, hear: &mut dyn FnMut(News)) -> io::Result<Overview> {
        let (folder, roster, journal, totals) = self.work(venue, hear)?;
        survey::write(&folder, &roster, journal, totals)
    }

    fn work(
        &self,
        venue: Venue,
        hear: &mut dyn FnMut(News),
    ) -> io::Result<(Folder, Roster, Journal, Totals)> {
        let folder = Folder::open(&self.out, self.certificates.as_deref())?;
        let mut roster = Roster::read(self, &folder, hear)?;
        let mut journal = Journal::open(&folder, &mut roster, hear)?;
        let reused = shift::work(self, venue, &folder, &mut roster, &mut journal, hear)?;
        let totals = Totals::new(&roster, reused);
        Ok((folder, roster, journal, totals))
    }
}
