//! Whatever goes wrong, no earlier file is lost and no stale or partial one is left.
#![cfg(target_os = "linux")]

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};

use crate::fixtures::{GeoTiff, hills};
use crate::folder::Folder;

fn with_terrain() -> Folder {
    let folder = Folder::new();
    folder.write("a.tif", GeoTiff::projected(32632, [10.0, -10.0]).encode(&hills((60, 60))));
    folder
}

#[test]
fn a_write_that_fails_first_midway_or_last_keeps_the_earlier_file_in_every_format() {
    let folder = with_terrain();
    for (line, extensions) in [
        ("slope a.tif", "tif png npy"),
        ("noise --size 60", "png"),
        ("coals --size 40", "png exr npy glb"),
        ("rays --size 40 --loop 1", "png apng svg npy json"),
        ("lamp candle", "csv svg css glb toml json"),
    ] {
        for name in extensions.split(' ').map(|extension| format!("b.{extension}")) {
            let line = format!("{line} -q -o {name}");
            folder.ok(&line);
            // The shell counts in blocks of 512 bytes.
            let last_block = (folder.read(&name).len() - 1) / 512;
            for (blocks, trap) in [(0, "''"), (last_block / 2, "-"), (last_block, "''")] {
                folder.write(&name, "earlier");
                let setup = format!("trap {trap} XFSZ && ulimit -f {blocks}");
                let output = folder.after(&setup, &line).output().unwrap();
                let said = String::from_utf8_lossy(&output.stderr);
                assert!(
                    output.status.code() == Some(1) && said.contains(&name),
                    "{setup}; {line}: {said}"
                );
                assert_eq!(folder.read(&name), b"earlier");
            }
        }
    }
    assert!(!folder.names().concat().contains("partial"));
}

#[test]
fn printing_to_a_full_device_fails() {
    for line in ["--help", "--version", "completions bash", "lamp candle --check"] {
        let output = Folder::new().after("exec >/dev/full", line).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot print"), "{line}");
    }
}

#[test]
fn a_replaced_raster_takes_its_own_sidecars_with_it() {
    let folder = with_terrain();
    for name in ["b.tif", "b.tif.ovr", "b.tif.aux.xml", "b.tif.msk", "b.tfw", "b.txt", "b.png.ovr"]
    {
        folder.write(name, "earlier");
    }
    folder.fails("slope absent.tif -o b.tif", 1, &[]);
    assert_eq!(folder.names().len(), 8);
    folder.ok("slope a.tif -o b.tif");
    assert_eq!(folder.names(), ["a.tif", "b.png.ovr", "b.tif", "b.txt"]);
}

#[test]
fn a_gallery_replaces_nothing_of_the_users_own() {
    for name in ["index.html", "moon.png", "dusk.txt"] {
        let folder = Folder::new();
        folder.write(name, "mine");
        folder.fails("gallery .", 1, &[name]);
        assert_eq!((folder.read(name), folder.names().len()), (b"mine".to_vec(), 1));
    }
}

#[test]
fn two_outputs_with_one_name_are_refused() {
    let folder = Folder::new();
    folder.ok("body --radius 9 --truth t -o t/b.npy");
    let earlier = folder.read("t/sunlit.npy");
    folder.fails("body --radius 5 --truth t -o t/../t/sunlit.npy", 2, &["sunlit.npy"]);
    assert_eq!(folder.read("t/sunlit.npy"), earlier);
}

/// Starts a long job, and signals it once it has begun its file.
fn signalled(folder: &Folder, setup: &str, signals: &str) -> Child {
    let mut job =
        folder.after(setup, "rays --size 1000 --rate 60 --threads 1 -o b.apng").spawn().unwrap();
    while folder.names().is_empty() {
        assert!(job.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    let kill = format!("for signal in {signals}; do kill -$signal {}; done", job.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    job
}

#[test]
fn a_signal_leaves_no_partial_file_and_one_that_is_ignored_stays_so() {
    // If the test's own parent ignores the first signal, the last one ends the job.
    for (setup, signals, deaths) in [
        ("true", "1 15", [1, 15]),
        ("true", "2 15", [2, 15]),
        ("true", "15", [15; 2]),
        ("trap '' HUP", "1 15", [15; 2]),
    ] {
        let folder = Folder::new();
        let death = signalled(&folder, setup, signals).wait().unwrap().signal().unwrap();
        assert!(deaths.contains(&death), "{setup}; {signals}: {death}");
        assert_eq!(folder.names(), [""; 0]);
    }
}
