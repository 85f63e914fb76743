import Exporting
import LibraryStore
import Maintenance
import Model
import Support

package struct RestoreResult {
    package let itemCount: Int
    /// Where the state before was saved, unless the library was new.
    package let previous: Path?
    /// Downloaded files that no backup has.
    package let missingCount: Int
}

package struct Checkup {
    package let findings: [Finding]

    /// What is still wrong.
    package var faultCount: Int { findings.count { !$0.isFixed && !$0.isOnlyNoted } }
}

/// A setting as it may be shown, with keys and passwords masked.
package struct ShownSetting {
    package let setting: Setting
    package let value: String?
}

/// Backups, checks, exports and settings.
package struct CareUseCases {
    let session: Session

    /// - Parameter destination: By default, a new folder in the library's own `backups`.
    package func backUp(to destination: Path?) throws -> Snapshot {
        let library = try session.library
        return try session.operation.withProgress {
            try Backups(of: session.folder, progress: $0).make(of: library, at: destination)
        }
    }

    package func restore(from source: Path) throws -> RestoreResult {
        session.watcher?.stop()
        let restoration = try session.operation.withProgress {
            try Backups(of: session.folder, progress: $0).restore(from: source)
        }
        session.reopenLibrary()
        session.scans.updateIndex()
        return RestoreResult(
            itemCount: try session.library.count(), previous: restoration.previous,
            missingCount: restoration.missingCount)
    }

    package func check(fixing: Bool) throws -> Checkup {
        session.watcher?.stop()
        return try session.operation.withProgress { progress in
            let care = DerivedDataCare(index: session.index, progress: progress)
            var doctor = Doctor(of: session.folder, derivedData: care, fixes: fixing, progress: progress)
            return Checkup(findings: try doctor.examine { session.operation.report(.hint($0)) })
        }
    }

    package func statistics() throws -> Statistics {
        try Statistics(of: session.library, index: try? session.index.existing())
    }

    package func export(_ query: Query, as format: ExportFormat, to output: Path, overwrites: Bool) throws
        -> ExportReport
    {
        try session.remark(on: query, kinds: Kind.allCases)
        let words: [String] = query.wholeText.split(separator: " ").map { String($0) }
        if let ids = try session.library.existingIDs(words, of: Kind.allCases) {
            let terms: String = "id:" + ids.map { String($0) }.joined(separator: ",")
            session.operation.report(.notice("Here a number is a word to look for. To export by id, give \(terms)."))
        }
        let exporter = try Exporter(library: session.library, query: query, overwrites: overwrites)
        return try session.operation.withProgress { try exporter.export(format, to: output, progress: $0) }
    }

    /// Copies books' files to a folder.
    package func copyFiles(of selection: Selection, preferring formats: [FileFormat], to folder: Path, overwrites: Bool)
        throws -> ExportReport
    {
        let ids: [Int] = try books(in: selection)
        let exporter: Exporter = Exporter(library: try session.library, query: Query(), overwrites: overwrites)
        return try session.operation.withProgress {
            try exporter.copyFiles(of: ids, preferring: formats, to: folder, progress: $0)
        }
    }

    /// Those to export. Numbers are ids if they all name books, and otherwise words to look for.
    func books(in selection: Selection) throws -> [Int] {
        if selection.ids != nil { return try ItemPicker(selection, among: [.book], in: session).ids() }
        let library: Library = try session.library
        if let ids = try library.existingIDs(selection.words, of: [.book]) { return ids }
        let hasRows: Bool = selection.words.contains { ResultRows.number($0) != nil }
        var ids: [Int] = try hasRows ? [] : library.ids(matching: Query(selection.operands), kinds: [.book])
        if ids.isEmpty && !selection.operands.isEmpty {
            let all: Selection = Selection(selection.operands, to: selection.verb, takesAll: true)
            ids = try ItemPicker(all, among: [.book], in: session).ids()
        } else {
            try session.remark(on: Query(selection.operands), kinds: [.book])
        }
        return ids
    }

    package func settings() throws -> [ShownSetting] {
        let settings = try session.settings
        return Setting.allCases.map { Self.shown($0, in: settings) }
    }

    /// The server's password is shown when it is asked for by name, since Shelf may have made it up.
    package func setting(_ setting: Setting) throws -> ShownSetting {
        let settings: Settings = try session.settings
        return setting == .servePassword
            ? ShownSetting(setting: setting, value: settings[setting]) : Self.shown(setting, in: settings)
    }

    /// An empty value goes back to the default.
    package func set(_ setting: Setting, to value: String) throws -> ShownSetting {
        var settings = try session.settings
        let old: String? = settings[setting]
        try settings.set(setting, to: value)
        try settings.save(in: session.folder)
        // They would otherwise count again if the old password came back.
        if setting == .servePassword && session.folder.signIns.exists { try session.folder.signIns.remove() }
        if Environment[setting.variable] != nil {
            session.operation.report(.notice("It is saved, but \(setting.variable) is set and overrides it."))
        } else if setting == .servePassword {
            remark(onPassword: settings[setting], replacing: old)
        }
        return Self.shown(setting, in: settings)
    }

    private func remark(onPassword new: String?, replacing old: String?) {
        if old != nil {
            let apps: String = new == old ? "" : " Reading apps and KOReader need the new password too."
            session.operation.report(.notice("Every device is signed out of the web page." + apps))
        }
        if let new, new.count < 8 {
            session.operation.report(
                .notice("That password is short, and so easy to guess. Eight characters or more are safer."))
        }
    }

    private static func shown(_ setting: Setting, in settings: Settings) -> ShownSetting {
        ShownSetting(setting: setting, value: settings[setting].map(setting.shown))
    }
}
