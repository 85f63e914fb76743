import Model
import Support

/// The colour of a marker pen.
struct Tint {
    let red: UInt8
    let green: UInt8
    let blue: UInt8

    /// A grey is taken for the usual colour.
    var nearestColour: Annotation.Colour {
        .nearest(red: Double(red) / 255, green: Double(green) / 255, blue: Double(blue) / 255) ?? .yellow
    }
}

extension Tint {
    init(_ colour: Annotation.Colour) {
        self =
            switch colour {
            case .yellow: Tint(red: 255, green: 235, blue: 110)
            case .green: Tint(red: 165, green: 235, blue: 145)
            case .blue: Tint(red: 155, green: 210, blue: 255)
            case .red: Tint(red: 255, green: 165, blue: 160)
            case .purple: Tint(red: 215, green: 175, blue: 255)
            }
    }
}

extension [PageMarks.Addition] {
    /// Each channel keeps the darker of the page and the pen, so print stays black, and lines that overlap leave no
    /// stripe.
    /// - Parameter channels: A pen's bytes in the order of a pixel's.
    func paint(on pixels: UnsafeMutablePointer<UInt8>, size: PictureSize, channels: (Tint) -> [UInt8]) {
        for addition in self {
            guard let pen = addition.colour.map({ channels(Tint($0)) }) else { continue }
            for area in addition.areas {
                let box: Box = area.box(onPageOf: (Double(size.width), Double(size.height)))
                let columns: Range<Int> = Int(box.left.rounded())..<Int(box.right.rounded())
                for row in Int(box.top.rounded())..<Int(box.bottom.rounded()) {
                    for column in columns {
                        let pixel: UnsafeMutablePointer<UInt8> = pixels + (row * size.width + column) * pen.count
                        for channel in pen.indices { pixel[channel] = Swift.min(pixel[channel], pen[channel]) }
                    }
                }
            }
        }
    }
}
