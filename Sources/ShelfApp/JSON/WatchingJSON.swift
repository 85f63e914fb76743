import Model
import Support

extension [FolderState] {
    package var json: JSON {
        let watched: [JSON] = map {
            [
                "path": JSON($0.folder.path.text), "state": JSON($0.presence.rawValue),
                "documents": JSON($0.folder.takesDocuments), "tags": JSON($0.folder.tags),
            ]
        }
        return ["folders": JSON(map(\.folder.path.text)), "watched": .array(watched)]
    }
}

extension WatchResult {
    package var json: JSON { imported.json.adding(["folders": all.json["folders"], "watched": all.json["watched"]]) }
}
