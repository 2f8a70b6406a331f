//! Typed arguments. Values are held as bits, so that every float survives a trip through JSON.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

/// The type of a value, or of a buffer's elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Type {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    U64,
    I64,
    F32,
    F64,
}

impl Type {
    /// The size in bytes.
    pub fn size(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U64 | Self::I64 | Self::F64 => 8,
        }
    }

    fn spare_bits(self) -> usize {
        64 - 8 * self.size()
    }

    fn encode(self, bits: u64) -> Value {
        let float = match self {
            Self::F32 => f64::from(f32::from_bits(bits as u32)),
            Self::F64 => f64::from_bits(bits),
            Self::I8 | Self::I16 | Self::I32 | Self::I64 => {
                return ((bits << self.spare_bits()) as i64 >> self.spare_bits()).into();
            }
            _ => return bits.into(),
        };
        if float.is_finite() {
            float.into()
        } else {
            format!("{bits:#x}").into()
        }
    }

    fn decode(self, value: &Value) -> Result<u64> {
        let all = u64::MAX >> self.spare_bits();
        let bits = match (self, value) {
            (_, Value::String(text)) => text
                .strip_prefix("0x")
                .and_then(|hex| u64::from_str_radix(hex, 16).ok()),
            (Self::F32, _) => value.as_f64().map(|x| (x as f32).to_bits().into()),
            (Self::F64, _) => value.as_f64().map(f64::to_bits),
            _ => value.as_u64().or_else(|| {
                let negative = value.as_i64()?;
                (negative >= !(all >> 1) as i64).then_some(negative as u64 & all)
            }),
        };
        bits.filter(|&bits| bits <= all)
            .with_context(|| format!("{value} is no {self:?}"))
    }
}

/// An array of one type.
#[derive(Clone, Debug, PartialEq)]
pub struct Buffer {
    pub ty: Type,
    /// The bits of each element, zero-extended.
    pub bits: Vec<u64>,
}

impl Buffer {
    pub fn new(ty: Type, bits: impl IntoIterator<Item = u64>) -> Self {
        Self {
            ty,
            bits: bits.into_iter().collect(),
        }
    }

    /// Splits little-endian bytes into elements.
    pub fn from_bytes(ty: Type, bytes: &[u8]) -> Self {
        let join = |chunk: &[u8]| {
            chunk
                .iter()
                .rfold(0, |bits, &byte| bits << 8 | u64::from(byte))
        };
        Self::new(ty, bytes.chunks(ty.size()).map(join))
    }

    /// The elements as they lie in memory.
    pub fn to_bytes(&self) -> Vec<u8> {
        let split = |bits: &u64| bits.to_le_bytes().into_iter().take(self.ty.size());
        self.bits.iter().flat_map(split).collect()
    }

    fn encode(&self) -> Vec<Value> {
        self.bits.iter().map(|&bits| self.ty.encode(bits)).collect()
    }

    fn decode(ty: Type, values: &[Value]) -> Result<Self> {
        Ok(Self {
            ty,
            bits: values
                .iter()
                .map(|value| ty.decode(value))
                .collect::<Result<_>>()?,
        })
    }
}

impl Serialize for Buffer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.encode().serialize(serializer)
    }
}

/// How a buffer is handed to the program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    /// A 64-bit global pointer.
    #[default]
    Pointer,
    /// A buffer descriptor of four dwords, with this stride in bytes; 0 for a raw buffer.
    Descriptor(u32),
    /// An image descriptor of eight dwords: width, height, and depth or layers. A texel is one
    /// element.
    Image([u32; 3]),
}

/// An argument of a kernel or a shader.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Spelling", into = "Spelling")]
pub enum Arg {
    /// One value for the whole launch, as bits.
    Value(Type, u64),
    /// Memory, which comes back in the outcome.
    Buffer(Buffer, View),
    /// A value for each thread, in VGPRs. Only shaders have these.
    Lanes(Buffer),
}

/// An argument as JSON spells it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Spelling {
    #[serde(rename = "type")]
    ty: Type,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    buffer: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lanes: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<View>,
}

impl From<Arg> for Spelling {
    fn from(arg: Arg) -> Self {
        let bare = |ty| Self {
            ty,
            value: None,
            buffer: None,
            lanes: None,
            view: None,
        };
        match arg {
            Arg::Value(ty, bits) => Self {
                value: Some(ty.encode(bits)),
                ..bare(ty)
            },
            Arg::Lanes(data) => Self {
                lanes: Some(data.encode()),
                ..bare(data.ty)
            },
            Arg::Buffer(data, view) => Self {
                buffer: Some(data.encode()),
                view: (view != View::Pointer).then_some(view),
                ..bare(data.ty)
            },
        }
    }
}

impl TryFrom<Spelling> for Arg {
    type Error = anyhow::Error;

    fn try_from(
        Spelling {
            ty,
            value,
            buffer,
            lanes,
            view,
        }: Spelling,
    ) -> Result<Self> {
        ensure!(
            view.is_none() || buffer.is_some(),
            "only a buffer has a view"
        );
        Ok(match (value, buffer, lanes) {
            (Some(value), None, None) => Self::Value(ty, ty.decode(&value)?),
            (None, Some(values), None) => {
                Self::Buffer(Buffer::decode(ty, &values)?, view.unwrap_or_default())
            }
            (None, None, Some(values)) => Self::Lanes(Buffer::decode(ty, &values)?),
            _ => bail!("an argument has exactly one of `value`, `buffer` and `lanes`"),
        })
    }
}
