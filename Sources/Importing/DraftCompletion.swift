import Documents
import Formats
import LibraryStore
import Model
import Support
import TextTools

/// Gives drafts what their files turn out to be, and makes the copies that were asked for.
struct DraftCompletion {
    private static let mostRemarks: Int = 20

    let folder: LibraryFolder
    let options: Importer.Options

    func completed(
        _ batches: [SourceReader.Batch], by inspector: FileInspector, report: inout Importer.Report,
        progress: Progress.Handler
    ) throws -> [SourceReader.Batch] {
        guard batches.contains(where: { $0.drafts.contains(where: needsCompleting) }) else { return batches }
        let paths = batches.flatMap { $0.drafts.flatMap(filesToExamine).map(\.path) }.uniqued()
        let findings = try inspector.examine(paths, progress: progress)
        var missing: [Path] = []
        var reported: Set<Path> = []
        var completed = try batches.map { batch in
            let drafts: [Draft] = try batch.drafts.compactMap { original in
                var draft = original
                for file in filesToExamine(original) {
                    switch findings[file.path] {
                    case .success(let finding):
                        take(finding, for: file, into: &draft)
                        let calibre: Parsed = finding.calibreNotes
                        draft.notes += calibre.notes
                        report.problems += calibre.problems
                        report.notices += calibre.notices
                    case .failure(let failure) where failure.kind == .notFound && !draft.isGuessed:
                        missing.append(file.path)
                    case .failure(let failure):
                        if reported.insert(file.path).inserted {
                            report.problems.append(Problem(source: file.path.description, failure))
                        }
                        // A list's entry is worth keeping without its file.
                        if draft.isGuessed { return nil }
                    case nil: break
                    }
                }
                let isSettled: Bool = draft.history != nil || draft.entry?.isExported == true
                if !isSettled, draft.item.book?.otherFiles.isEmpty == false { draft.item.chooseMainFile() }
                return options.copiesFiles ? try withCopies(draft, findings: findings) : draft
            }
            return SourceReader.Batch(source: batch.source, drafts: drafts)
        }
        report.notices += Self.remarks(on: paths.compactMap { try? findings[$0]?.get() }) + Self.notice(of: missing)
        Self.noteKin(in: &completed)
        return completed
    }

    private func needsCompleting(_ draft: Draft) -> Bool {
        draft.item.book?.file != nil || (options.copiesFiles && draft.item.picture.path != nil)
    }

    private func filesToExamine(_ draft: Draft) -> [ItemFile] {
        guard draft.item.kind == .book else { return [] }
        let takesDocuments =
            options.takesDocuments || draft.origin?.source == CalibreLibrary.source || draft.entry != nil
        return draft.item.files.filter { file in
            guard file.hash == nil else { return draft.history != nil }
            return draft.isGuessed
                || (DocumentFormats.canRead(file.format) && (takesDocuments || !file.format.isDocument))
        }
    }

    private func take(_ finding: FileInspector.Finding, for file: ItemFile, into draft: inout Draft) {
        draft.notes += finding.notes
        guard draft.isGuessed else {
            // A file that is misnamed as a format which the book lacks may be of one that it has.
            let isFree = finding.file.format == file.format || draft.item.file(ofFormat: finding.file.format) == nil
            if isFree { draft.item.put(finding.file, replacing: file.format) }
            return
        }
        draft.item = finding.item
        draft.clues?.isRecalled = finding.facts == nil
        draft.clues?.printedDetails = finding.facts?.printedDetails ?? []
        draft.clues?.annotatedCopy = finding.facts?.annotatedCopy
        draft.clues?.isTitleFromName = finding.facts?.isTitleFromName == true
    }

    private func withCopies(_ original: Draft, findings: [Path: Result<FileInspector.Finding, Failure>]) throws -> Draft
    {
        guard original.item.kind == .book else { return original }
        var draft = original
        for var file in original.item.files where !folder.owns(file.path) {
            // A format that is only kept for `open` has no hash yet. A file that could not be read is not copied.
            let isKept = findings[file.path] == nil && file.path.status?.kind == .file
            let inspected = (try? findings[file.path]?.get())?.file.hash
            guard let hash = try inspected ?? (isKept ? Digest.of(file: file.path) : nil) else { continue }
            // The book no longer holds the original's path, by which a new edition there would be recognised.
            if draft.isGuessed { draft.origin = .file(file.path) }
            file.path = try copy(of: file.path, hash: hash, fileExtension: file.fileExtension)
            draft.item.put(file)
        }
        if let cover = draft.item.picture.path, !folder.owns(cover), cover.status?.kind == .file,
            let picture = try? PictureFile(checking: cover)
        {
            draft.item.picture.path = try copy(
                of: cover, hash: Digest.of(file: cover), fileExtension: picture.fileExtension)
        }
        return draft
    }

    /// In a dry run, only where it would be.
    private func copy(of file: Path, hash: String, fileExtension: String) throws -> Path {
        let store: FileStore = FileStore(folder: folder)
        return options.isDryRun
            ? store.path(hash: hash, fileExtension: fileExtension)
            : try store.keepCopy(of: file, hash: hash, fileExtension: fileExtension)
    }

    /// Tells each file of the others that bear on it, so that the order of a folder decides nothing.
    private static func noteKin(in batches: inout [SourceReader.Batch]) {
        let files: [(position: Int, name: Path, work: String)] = batches.indices.compactMap { position in
            guard let draft = batches[position].drafts.first, let path = draft.clues?.path else { return nil }
            return (position, path.parent.appending(path.bookStem), draft.item.workKey)
        }
        var formats: [Path: [FileFormat]] = [:]
        var languages: [String: Set<Language>] = [:]
        var formatsByISBN: [String: Set<FileFormat>] = [:]
        for file in files {
            let draft = batches[file.position].drafts[0]
            // One that the library has already goes first, and is found by its name.
            if draft.clues?.isRecalled == false { formats[file.name, default: []].append(draft.item.mainFormat) }
            if let language = draft.language { languages[file.work, default: []].insert(language) }
            if let key = draft.item.isbnKey, draft.clues?.printedDetails.contains("isbn") != true {
                formatsByISBN[key, default: []].insert(draft.item.mainFormat)
            }
        }
        for file in files {
            let format = batches[file.position].drafts[0].item.mainFormat
            batches[file.position].drafts[0].clues?.siblings = formats[file.name, default: []].filter { $0 != format }
            batches[file.position].drafts[0].clues?.hasTranslations = languages[file.work, default: []].count > 1
            batches[file.position].drafts[0].clues?.formatsByISBN = formatsByISBN
        }
    }

    private static func remarks(on findings: [FileInspector.Finding]) -> [String] {
        let all = findings.flatMap { finding in
            finding.remarks.map { "\(finding.file.path.description.singleLine): \($0)" }
        }
        let listed = Array(all.firstNamed(mostRemarks))
        guard listed.count < all.count else { return all }
        let protected = findings.count { $0.facts?.hasDRM == true }
        return listed + [
            "\((all.count - listed.count).counted("more such remark")) are not shown."
                + (protected > 0 ? " In all, \(protected.counted("file has", "files have")) DRM." : "")
        ]
    }

    private static func notice(of missing: [Path]) -> [String] {
        guard let first = missing.first else { return [] }
        return [
            missing.count == 1
                ? "1 book is kept without its file, which is missing: \(first)."
                : "\(missing.count.counted("file")) are missing, such as \(first). Their books are kept."
        ]
    }
}
