import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let record: Command = Command(
        name: "record", summary: "Record the station, a file for each song.",
        details: "The sound is kept as it was sent, and tagged. Songs that lack a part are marked as cut short. "
            + "It goes on until `record stop` or until the station stops, and reaches the player from any terminal.",
        flags: [recordingFolder], examples: ["record", "record --output ~/Music/Radio"], json: recordingJSON
    ) { arguments, context in
        let folder: String? = arguments.value(recordingFolder)
        if folder?.isEmpty == true { throw arguments.misuse("--output names no folder") }
        let report: RecordingReport = try context.session.playing.record(into: folder.map { Path($0) })
        return Reply(report.json) { console in
            let place: String = report.status?.folder.abbreviated ?? ""
            try console.say("Recording \(report.station, .bold) into \(place).\(" `record stop` ends it.", .dim)")
            try listFiles(of: report, on: console)
        }
    }

    static let recordStop: Command = Command(
        name: "record stop", summary: "End the recording, and list its files.", details: "The station plays on.",
        examples: ["record stop"], json: recordingJSON
    ) { _, context in
        let report: RecordingReport = try context.session.playing.stopRecording()
        guard let status = report.status else { return Reply(report.json, saying: "Nothing is being recorded.") }
        if let problem = status.problem { context.console.notice(StyledText(problem)) }
        return Reply(report.json) { console in
            guard !status.files.isEmpty else { return try console.say("Stopped before any sound was recorded.") }
            try console.say("Recorded \(status.files.count.counted("file")) in \(status.folder.abbreviated):")
            try listFiles(of: report, on: console)
            console.hint(
                report.isWatched
                    ? "That folder is watched, so they come into the library by themselves."
                    : "`import \(status.folder.typed)` adds them to the library.")
        }.complete(if: status.problem == nil)
    }

    private static let recordingJSON: String = #"{"recording","files","cut_short","folder","problem"}"#
    private static let recordingFolder: Flag = Flag(
        "--output", "DIR", .path, "The folder for the files. The default is ~/Music/Recordings.")

    private static func listFiles(of report: RecordingReport, on console: Console) throws {
        for file in report.status?.files ?? [] {
            try console.print("  \(file.path.name, file.isCutShort ? .dim : [])")
        }
    }
}
