import Support

package struct RecordedFile: Equatable, Sendable {
    package let path: Path
    package let isCutShort: Bool
}

/// The recording that is on, or one that has just ended.
package struct RecordingStatus: Equatable, Sendable {
    package var isOn: Bool
    package let folder: Path
    /// Why it ended by itself.
    package var problem: String?
    /// Oldest first, and only in the answer to a request about recording.
    package var files: [RecordedFile] = []

    var json: JSON {
        [
            "on": JSON(isOn), "folder": JSON(folder.text), "problem": JSON(problem),
            "files": .array(files.map { ["path": JSON($0.path.text), "cut": JSON($0.isCutShort)] }),
        ]
    }
}

extension RecordingStatus {
    init?(json: JSON) {
        guard let folder = json["folder"].string else { return nil }
        self.init(isOn: json["on"].bool == true, folder: Path(folder), problem: json["problem"].string)
        files = (json["files"].array ?? []).compactMap { file in
            file["path"].string.map { RecordedFile(path: Path($0), isCutShort: file["cut"].bool == true) }
        }
    }
}

package enum RecordRequest: Equatable, Sendable {
    /// - Parameter isChosen: The user named the folder, which is absolute.
    case start(folder: Path, isChosen: Bool)
    case stop

    var json: JSON {
        guard case .start(let folder, let isChosen) = self else { return .null }
        return ["folder": JSON(folder.text), "chosen": JSON(isChosen)]
    }

    init(json: JSON) {
        self = json["folder"].string.map { .start(folder: Path($0), isChosen: json["chosen"].bool == true) } ?? .stop
    }
}

extension Failure {
    static let nothingToRecord: Failure = Failure(
        .notFound, "record", because: "nothing is playing", remedy: "Tune in to a station with `play` first.")
}
