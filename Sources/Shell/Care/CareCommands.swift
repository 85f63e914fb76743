import Maintenance
import Model
import Support
import Terminal
import TextTools

extension Command {
    static let backup: Command = Command(
        name: "backup", group: .care, operands: "[PATH]", takes: .path,
        summary: "Save a snapshot, downloaded files included.",
        details:
            "It is a folder, by default in the library's own `backups`. PDFs that stay where you keep them are not in it.",
        examples: ["backup", "backup /media/usb/shelf"], json: #"{"path","files"}"#
    ) { arguments, context in
        let chosen = try arguments.onePath()
        let snapshot = try context.withProgress {
            try Backups(of: context.folder, progress: $0).make(of: context.library, at: chosen)
        }
        if snapshot.missingCount > 0 {
            context.console.notice(
                "It lacks \(snapshot.missingCount.counted("file")) that the library has lost. See `doctor`.")
        }
        return Reply(
            ["path": JSON(snapshot.path.text), "files": JSON(snapshot.fileCount)],
            saying: "Backed up to \(snapshot.path.description)")
    }

    static let restore: Command = Command(
        name: "restore", group: .care, operands: "PATH", takes: .path, summary: "Go back to a snapshot.",
        details:
            "It checks the snapshot, and first saves the present state in `backups`. PATH may also be one of the daily .sqlite files there.",
        examples: ["restore /media/usb/shelf"],
        json: #"{"items","previous"}, where "previous" is the state that was saved"#
    ) { arguments, context in
        let source = try arguments.onePath() ?? Path("")
        let result = try context.withProgress { try Backups(of: context.folder, progress: $0).restore(from: source) }
        context.reopenLibrary()
        let count = try context.library.count()
        if result.missingCount > 0 {
            context.console.notice(
                "\(result.missingCount.counted("downloaded file")) could not be found. See `doctor`.")
        }
        let previous = result.previous.map { " The state before is in \($0)" } ?? ""
        return Reply(
            ["items": JSON(count), "previous": JSON(result.previous?.text)],
            saying: "Restored \(count.counted("item")).\(previous)")
    }

    static let doctor: Command = Command(
        name: "doctor", group: .care, summary: "Check the library, its files and its index.",
        details: "It fails if a fault remains. A missing helper program is only noted.", flags: [fix],
        examples: ["doctor", "doctor --fix"],
        json: #"{"healthy","problems":[{"area","message","remedy","fixed"}…]}"#
    ) { arguments, context in
        let findings = try context.withProgress {
            var doctor = Doctor(of: context.folder, index: context.index, fixes: arguments.has(fix), progress: $0)
            return try doctor.examine()
        }
        let faults = findings.filter { !$0.isFixed && $0.area != .programs }
        let problems: [JSON] = findings.map {
            [
                "area": JSON($0.area.rawValue), "message": JSON($0.message), "remedy": JSON($0.remedy),
                "fixed": JSON($0.isFixed),
            ]
        }
        return Reply(["healthy": JSON(faults.isEmpty), "problems": .array(problems)]) { console in
            try console.paged {
                for finding in findings {
                    let sign: StyledText =
                        finding.isFixed ? "\("✓", .cyan)" : finding.area == .programs ? "\("·", .dim)" : "\("✗", .red)"
                    try console.say(
                        "\(sign) \(finding.message) \(finding.isFixed ? "Mended." : finding.remedy, .dim)", hanging: 2)
                }
                try console.say(
                    faults.isEmpty ? "The library is in good order." : "\(faults.count.counted("fault")) found.")
            }
        }.complete(if: faults.isEmpty)
    }

    static let stats: Command = Command(
        name: "stats", group: .care, summary: "Count what the library holds.", examples: ["stats"],
        json:
            #"{"books","songs","stations","videos","favourites","tags","authors","artists","pages","indexed_pages","bookmarks","heard","bytes":{"library","index","files","backups","cache"},"folder"}"#
    ) { _, context in
        let stats = try Statistics(of: context.library, index: try? context.index.existing())
        func object(_ figures: [(name: String, value: Int)]) -> JSON {
            .object(figures.map { JSON.Member($0.name, JSON($0.value)) })
        }
        return Reply(
            object(stats.counts).adding(["bytes": object(stats.sizes), "folder": JSON(context.folder.path.text)])
        ) { console in
            try Table.print([.fixed, .number()], indent: 2, on: console) { table in
                try table.line(StyledText(context.folder.path.abbreviated, .heading))
                for (name, value) in stats.counts {
                    try table.row([StyledText(name.replacing("_", with: " ")), StyledText(value.grouped)])
                }
                try table.line(StyledText("On disk", .heading))
                for (name, value) in stats.sizes { try table.row([StyledText(name), StyledText(value.asSize)]) }
            }
        }
    }

    private static let fix: Flag = Flag("--fix", "Mend what can safely be mended. Nothing of yours is deleted.")
}

extension Arguments {
    fileprivate func onePath() throws(Failure) -> Path? {
        guard words.count <= 1, words.first != "" else {
            throw misuse("it takes one path", "Put a path with spaces in quotes.")
        }
        return words.first.map { Path($0) }
    }
}
