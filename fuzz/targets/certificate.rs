#![no_main]

use tarstuff_proof::Certificate;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(certificate) = Certificate::read(bytes).ok().filter(|it| it.check().is_ok()) {
        certificate.explain();
    }
});
