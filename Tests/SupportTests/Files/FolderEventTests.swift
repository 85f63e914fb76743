import Support
import TestSupport
import Testing

@Test func eventsNameTheirFilesAndAnOverflowIsTold() throws {
    let scratch = try Scratch()
    let events = try #require(FolderEvents())
    #expect(events.listen(to: scratch.path))
    let file: Path = try scratch.write("caf" + String(losslessBytes: [0xE9]), "x")
    let written: [Path] = try events.take().compactMap { if case .written(let path) = $0 { path } else { nil } }
    #expect(written == [file])
    let room: Int = Int(try Path("/proc/sys/fs/inotify/max_queued_events").contents().dropLast()) ?? .max
    guard room <= 20_000 else { return }
    // Most writes are two events, but the kernel joins some.
    for _ in 0...room { try scratch.write("busy", "x") }
    var isLost: Bool = false
    while let some = try events.take().nonEmpty {
        for case .lost in some { isLost = true }
    }
    #expect(isLost)
}
