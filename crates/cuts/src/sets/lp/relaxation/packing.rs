//! A relaxation's rows and its last solution, for a later run to go on from.

use serde::{Deserialize, Serialize};

use super::{Constraint, Relaxation, Slack};
use crate::sets::circuit::Var;
use crate::sets::log::{PackedRow, PackedWhy, Packer, Unpacker};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PackedRelaxation {
    constraints: Vec<PackedConstraint>,
    point: Vec<f32>,
    primal_weight: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct PackedConstraint {
    row: PackedRow,
    dual: f32,
    permanent: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    converse: Option<PackedWhy>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slack: Option<(Var, PackedRow)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plain: Option<PackedRow>,
}

impl Relaxation<'_> {
    pub(crate) fn pack(&self, packer: &mut Packer) -> PackedRelaxation {
        let constraints = self.constraints.iter().map(|constraint| PackedConstraint {
            row: packer.row(&constraint.row),
            dual: constraint.dual,
            permanent: constraint.is_permanent,
            converse: constraint.converse.as_ref().map(|why| packer.why(why)),
            slack: constraint.slack.as_ref().map(|slack| (slack.var, packer.row(&slack.row))),
            plain: constraint.plain.as_ref().map(|row| packer.row(row)),
        });
        PackedRelaxation {
            constraints: constraints.collect(),
            point: self.point.clone(),
            primal_weight: self.primal_weight,
        }
    }

    /// Takes on an earlier relaxation's rows in place of its own. After `None` it is of no use.
    pub(crate) fn unpack(&mut self, packed: &PackedRelaxation, unpacker: &Unpacker) -> Option<()> {
        let constraints = packed.constraints.iter().map(|constraint| constraint.unpack(unpacker));
        self.constraints = constraints.collect::<Option<_>>()?;
        self.point = packed.point.iter().map(|value| value.clamp(0.0, 1.0)).collect();
        self.primal_weight = packed.primal_weight;
        (self.primal_weight.is_normal() && self.primal_weight > 0.0).then_some(())
    }
}

impl PackedConstraint {
    fn unpack(&self, unpacker: &Unpacker) -> Option<Constraint> {
        let mut constraint = Constraint::temporary(unpacker.row(&self.row)?, self.dual);
        constraint.is_permanent = self.permanent;
        if let Some(why) = self.converse {
            constraint.converse = Some(unpacker.why(why)?);
        }
        if let Some((var, row)) = &self.slack {
            constraint.slack = Some(Box::new(Slack { var: *var, row: unpacker.row(row)? }));
        }
        if let Some(row) = &self.plain {
            constraint.plain = Some(Box::new(unpacker.row(row)?));
        }
        (self.dual.is_finite() && (self.dual >= 0.0 || constraint.is_equation())).then_some(constraint)
    }
}
