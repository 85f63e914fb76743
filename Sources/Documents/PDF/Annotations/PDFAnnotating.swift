import CPoppler
import Glibc
import Model
import Support
import TextTools

/// Reading a PDF's own annotations, and making pictures and copies with others.
extension PDFEngine {
    /// In bytes of text. They must fit one message, and be kept in a second or so.
    private static let mostAnnotationText: Int = 12 << 20

    func addNotes(to facts: inout DocumentFacts, glance: Glance) {
        let own: FileAnnotations = annotations(onPage: nil, glance: glance)
        facts.notes = own.all.flatMap { $0.entries(pageCount: pageCount) }
        facts.notices += own.notices
        facts.annotatedCopy = CopyStamp(producer: producer)?.clues(among: facts.notes)
    }

    func annotations(onPage only: Int?, glance: Glance) -> FileAnnotations {
        guard only != nil || mayHaveMarkup else { return FileAnnotations() }
        guard !glance.isExhausted else {
            return FileAnnotations(notices: ["Its annotations were not read, since too many of its pages are damaged."])
        }
        var found = FileAnnotations()
        var length: Int = 0
        for number in only.map({ $0...$0 }) ?? 1...pageCount {
            guard length < Self.mostAnnotationText else {
                found.notices.append("Its annotations from page \(number) on were not read, since it has too many.")
                break
            }
            let own: FileAnnotations? = glance.at(page: number) {
                try? annotations(ofPage: number, glance: glance.within(page: number))
            }
            found.all += own?.all ?? []
            found.notices += own?.notices ?? []
            if glance.avoided.contains(number) {
                found.notices.append("Any annotations on page \(number) were not read, since it is damaged.")
            }
            for annotation in own?.all ?? [] {
                length += annotation.parts.reduce(annotation.note.utf8.count) {
                    $0 + 400 + ($1.quote?.passage.utf8.count ?? 0)
                }
            }
            if own?.all.isEmpty == false { glance.reportHeadway() }
        }
        return found
    }

    /// What poppler has changed stays changed, so that is done in a document of its own.
    func picture(ofPage number: Int, scale: PictureScale, changes: [PageMarks.Change]) throws(Failure)
        -> (any PagePicture)?
    {
        guard !changes.isEmpty else { return try picture(ofPage: number, scale: scale) }
        let page: PopplerPage = try reopened().original(number)
        PopplerAnnotations(of: page, number: number).apply(changes)
        return try PopplerPicture(of: page, scale: scale)
    }

    /// Poppler appends the changes to the original's bytes.
    /// - Parameter hash: That of the original.
    func writeCopy(with marks: [Int: PageMarks], hash: String, book: Int, to file: Path, glance: Glance) throws(Failure)
    {
        let copy: PDFEngine = try reopened()
        let start: Int = Timestamp.now.seconds
        for (number, marks) in marks.sorted(by: { $0.key < $1.key }) {
            let annotations = PopplerAnnotations(of: try copy.original(number), number: number)
            annotations.apply(marks.changes)
            annotations.add(marks.additions, in: copy.handle)
            glance.reportHeadway()
        }
        let stamp = CopyStamp(original: hash, book: book, written: start...max(start, Timestamp.now.seconds))
        poppler.poppler_document_set_producer(copy.handle, stamp.producer(after: producer))
        let address: String? = poppler.take(file.withCString { poppler.g_filename_to_uri($0, nil, nil) })
        errno = 0
        let isSaved: Bool = poppler.poppler_document_save(copy.handle, address ?? "", nil) != 0
        let code: Int32 = errno
        glance.reportHeadway()
        // Poppler does not notice a full disk.
        let written = DocumentSource(file, format: .pdf, password: source.password)
        guard isSaved, let check = try? PDFEngine(written, status: file.requireStatus()), check.pageCount == pageCount,
            check.producer == copy.producer, Self.hasEndMark(file, within: 16) == true
        else {
            if [ENOSPC, EDQUOT, EFBIG].contains(code) { throw Failure("write \(file)", errno: code) }
            throw Failure(
                .damaged, "write \(file)", because: "poppler could not save a sound copy of \(source.path)",
                remedy: "The file may be damaged. `export --format markdown` writes its notes without it.")
        }
    }

    private var producer: String { poppler.take(poppler.poppler_document_get_producer(handle)) ?? "" }

    private var mayHaveMarkup: Bool {
        guard size <= PDFCopy.largestFile, let bytes = try? source.path.readStart(count: size) else { return true }
        return MarkupSigns.mayBe(in: bytes, zlib: poppler.zlib)
    }

    private func reopened() throws(Failure) -> PDFEngine { try PDFEngine(source, status: source.path.requireStatus()) }

    private func annotations(ofPage number: Int, glance: Glance) throws(Failure) -> FileAnnotations {
        let own = PopplerAnnotations(of: try original(number), number: number)
        guard own.count > 0 else { return FileAnnotations() }
        let (page, map) = try mappedPage(number, glance: glance)
        let text = BookText([page], of: .pdf)
        var found = FileAnnotations(all: own.markups.compactMap { $0.annotation(on: page, text: text, map: map) })
        if own.count > PopplerAnnotations.mostPerPage {
            found.notices.append(
                "Of the \(own.count.grouped) annotations on page \(number), only the first "
                    + "\(PopplerAnnotations.mostPerPage.grouped) were read.")
        }
        return found
    }
}
