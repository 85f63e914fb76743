import Glibc
import Support
import TestSupport
import Testing

/// Plays, and returns the 8-bit samples that mpv gives to its output until it first closes that.
private func samples(of arguments: [String], in shelf: ShelfProgram) throws -> [UInt8] {
    let pipe: Path = shelf.scratch["output-\(String.randomHex(bytes: 4))"]
    try #require(mkfifo(pipe.text, 0o600) == 0)
    shelf.environment["SHELF_MPV_OPTIONS"] =
        "--ao=pcm --ao-pcm-waveheader=no --ao-pcm-file=\(pipe.text) --audio-format=u8"
    let output = try Descriptor(pipe, flags: O_RDONLY | O_NONBLOCK)
    let terminal = try PseudoTerminal(shelf, ["play"] + arguments)
    var samples: [UInt8] = []
    while output.isReady(within: 60), let bytes = try output.read(upTo: 4096).nonEmpty {
        samples += bytes
        // As a sound card would, it takes them at its own pace.
        usleep(10_000)
    }
    #expect(terminal.finish() == .exited(0))
    return samples
}

/// A WAV file that holds one level throughout.
private func level(_ value: UInt8, tags: [String: String] = [:]) -> [UInt8] {
    let frames: [(name: String, body: [UInt8])] = tags.map { ("TXXX", [3] + Array("\($0)\0\($1)".utf8)) }
    var track = TestTrack(seconds: 60)
    track.frames = frames
    var file: [UInt8] = track.wav
    file.replaceSubrange(44..<44 + 480_000, with: repeatElement(value, count: 480_000))
    return file
}

@Test func notOneSampleIsLostOrAddedBetweenSongs() throws {
    let music = try MusicShelf(seconds: 60)
    let levels: [UInt8] = [150, 170, 190]
    for (title, value) in zip(MusicShelf.album, levels) {
        try music.shelf.scratch.write("music/\(title).wav", bytes: level(value))
    }
    let isWhole: Bool =
        try samples(of: ["album:low"], in: music.shelf) == levels.flatMap { repeatElement($0, count: 480_000) }
    #expect(isWhole)
}

@Test func albumGainIsUsedInOrderAndTrackGainWhenShuffled() throws {
    let music = try MusicShelf(seconds: 60)
    let gains: [String: String] = ["REPLAYGAIN_ALBUM_GAIN": "-6.02 dB", "REPLAYGAIN_TRACK_GAIN": "-12.04 dB"]
    try music.shelf.scratch.write("music/Salt Road.wav", bytes: level(128 + 80, tags: gains))
    func height(_ arguments: String...) throws -> Int {
        Int(try samples(of: arguments, in: music.shelf).last ?? 0) - 128
    }
    #expect(try abs(height("2") - 40) <= 1)
    #expect(try abs(height("2", "--shuffle") - 20) <= 1)
    try music.shelf.json("config", "replay-gain", "off")
    #expect(try height("2") == 80)
}
