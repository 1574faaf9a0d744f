//! Weighted logistic regression, by Newton's method.

use nalgebra::{SMatrix, SVector};
use serde::{Deserialize, Serialize};

use super::Features;

const FEATURES: usize = size_of::<Features>() / size_of::<f32>();
/// The intercept comes last.
const WEIGHTS: usize = FEATURES + 1;
/// The penalty on the squared weights of standardised features. It keeps few trials from certainty.
const RIDGE: f64 = 1.0;
const INTERCEPT_RIDGE: f64 = 0.01;
const NEWTON_STEPS: usize = 15;
/// Newton's method overshoots where the classes are nearly apart.
const LONGEST_STEP: f64 = 2.0;

pub(super) struct Example {
    pub(super) features: Features,
    pub(super) is_true: bool,
    pub(super) weight: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Logistic {
    /// Each feature's mean, and the inverse of its standard deviation. That is zero for a constant.
    scales: [(f32, f32); FEATURES],
    weights: [f64; WEIGHTS],
}

impl Logistic {
    pub(super) fn fit(examples: &[Example]) -> Option<Self> {
        let count = examples.len() as f64;
        let scale = |feature: usize| {
            let values = || examples.iter().map(|example| f64::from(example.features[feature]));
            let mean = values().sum::<f64>() / count;
            let spread = (values().map(|value| (value - mean) * (value - mean)).sum::<f64>() / count).sqrt();
            (mean as f32, if spread > 1e-5 { spread.recip() as f32 } else { 0.0 })
        };
        let mut model = Self { scales: std::array::from_fn(scale), weights: [0.0; WEIGHTS] };
        let ridges = SVector::<f64, WEIGHTS>::from_fn(
            |place, _| if place < FEATURES { RIDGE } else { INTERCEPT_RIDGE },
        );
        for _ in 0..NEWTON_STEPS {
            let weights = SVector::from(model.weights);
            let mut gradient = weights.component_mul(&ridges);
            let mut hessian = SMatrix::from_diagonal(&ridges);
            for Example { features, is_true, weight } in examples {
                let (inputs, weight) = (model.inputs(features), f64::from(*weight));
                let chance = f64::from(sigmoid(inputs.dot(&weights) as f32));
                gradient += inputs * (weight * (chance - f64::from(*is_true)));
                hessian.ger(weight * chance * (1.0 - chance), &inputs, &inputs, 1.0);
            }
            model.weights =
                (weights - hessian.cholesky()?.solve(&gradient).cap_magnitude(LONGEST_STEP)).into();
        }
        Some(model)
    }

    pub(super) fn log_odds(&self, features: &Features) -> f32 {
        self.inputs(features).dot(&SVector::from(self.weights)) as f32
    }

    fn inputs(&self, features: &Features) -> SVector<f64, WEIGHTS> {
        SVector::from_fn(|place, _| {
            self.scales.get(place).map_or(1.0, |(mean, scale)| f64::from((features[place] - mean) * scale))
        })
    }
}

pub(super) fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}
