import CPoppler
import Support
import TextTools

/// A link annotation.
struct PageLink {
    enum Destination: Hashable {
        /// In points from the bottom left, where the link says so much.
        case page(Int, left: Double, top: Double?)
        case address(String)
    }

    private static let longestAddress: Int = 2000

    /// On the page as poppler gives its text.
    let area: Box
    let destination: Destination

    /// Nil for one that would run a program or open another file, and for one that leads nowhere.
    init?(_ mapping: PopplerLinkMapping, pageHeight: Double, in document: OpaquePointer, poppler: Poppler) {
        guard let action = mapping.action else { return nil }
        area = Box(mapping.area).flipped(inPageOfHeight: pageHeight)
        if action.pointee.type == POPPLER_ACTION_URI {
            guard let address = action.pointee.uri.uri.map({ String(cString: $0) })?.singleLine.nonEmpty,
                address.utf8.count <= Self.longestAddress
            else { return nil }
            destination = .address(address)
            return
        }
        guard action.pointee.type == POPPLER_ACTION_GOTO_DEST, let given = action.pointee.goto_dest.dest,
            let target = poppler.resolve(given.pointee, in: document)
        else { return nil }
        guard target.page_num >= 1, target.page_num <= poppler.poppler_document_get_n_pages(document) else {
            return nil
        }
        let left = target.type == POPPLER_DEST_XYZ && target.left.isFinite ? target.left : 0
        destination = .page(Int(target.page_num), left: left, top: target.top > 0 ? target.top : nil)
    }

    func covers(_ box: Box) -> Bool {
        box.centre > area.left && box.centre < area.right && box.middle > area.top && box.middle < area.bottom
    }
}
